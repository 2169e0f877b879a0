import type { SelectionScenario } from "@skillplane/contracts";
import type { Platform } from "@skillplane/service-kit";
import { ReportTexts } from "./reports/texts.ts";
import { ERASED, withheld } from "./reports/withheld.ts";

/** The result of a selection scenario, in a run, a check or a job. A run's has a `name` too. */
interface Case {
  scenario: SelectionScenario;
  verdict: string;
  name?: string;
}

/**
 * Stores what is too large for an event, which then names it by the digest. A blob cannot be
 * erased, so the messages of reports are left out.
 */
export async function putDocument(
  { store }: Platform,
  tenant: string,
  document: unknown,
): Promise<string> {
  const copy: unknown = JSON.parse(JSON.stringify(document));
  const cases = casesIn(copy);
  // Match by id too: a caller may send back a listed scenario without its `fromReport`.
  const kept = await new ReportTexts(store.db, tenant).read(idsOf(cases));
  for (const one of cases) {
    if (one.scenario.fromReport || kept.has(one.scenario.id))
      setScenario(one, withheld(one.scenario));
  }
  const [digest] = await store.blobs.put(tenant, [Buffer.from(JSON.stringify(copy))]);
  return digest as string;
}

/** With the messages of reports put back, as far as they have not been erased. */
export async function getDocument<Document>(
  { store }: Platform,
  tenant: string,
  digest: string,
): Promise<Document> {
  const document: Document = JSON.parse((await store.blobs.get(tenant, digest)).toString());
  const cases = casesIn(document).filter(({ scenario }) => scenario.fromReport);
  const kept = await new ReportTexts(store.db, tenant).read(idsOf(cases));
  for (const one of cases) {
    setScenario(one, { ...one.scenario, message: kept.get(one.scenario.id) ?? ERASED });
  }
  return document;
}

function casesIn(value: unknown): Case[] {
  if (typeof value !== "object" || value === null) return [];
  const { verdict, scenario } = value as Partial<Case>;
  if (verdict === undefined) return Object.values(value).flatMap(casesIn);
  return scenario?.kind === "selection" ? [value as Case] : [];
}

function idsOf(cases: readonly Case[]): string[] {
  return [...new Set(cases.map(({ scenario }) => scenario.id))];
}

function setScenario(one: Case, scenario: SelectionScenario): void {
  one.scenario = scenario;
  if (one.name !== undefined) one.name = scenario.message;
}
