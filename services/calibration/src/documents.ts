import type { SelectionScenario } from "@skillplane/contracts";
import { decodeReply, encodeJson, type Platform } from "@skillplane/service-kit";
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
  // Match by id too: a caller may send back a listed scenario without its `fromReport`.
  const kept = await new ReportTexts(store.db, tenant).read(idsIn(document, () => true));
  const stored = mapScenarios(document, (scenario) =>
    scenario.fromReport || kept.has(scenario.id) ? withheld(scenario) : scenario,
  );
  const [digest] = await store.blobs.put(tenant, [await encodeJson(tenant, stored)]);
  return digest as string;
}

/** With the messages of reports put back, as far as they have not been erased. */
export async function getDocument<Document>(
  { store }: Platform,
  tenant: string,
  digest: string,
): Promise<Document> {
  const document = await decodeReply(tenant, await store.blobs.get(tenant, digest));
  const reported = idsIn(document, ({ fromReport }) => Boolean(fromReport));
  const kept = await new ReportTexts(store.db, tenant).read(reported);
  return mapScenarios(document, (scenario) =>
    scenario.fromReport ? { ...scenario, message: kept.get(scenario.id) ?? ERASED } : scenario,
  ) as Document;
}

function idsIn(document: unknown, isWanted: (scenario: SelectionScenario) => boolean): string[] {
  const ids = new Set<string>();
  mapScenarios(document, (scenario) => {
    if (isWanted(scenario)) ids.add(scenario.id);
    return scenario;
  });
  return [...ids];
}

/** Replaces each case's scenario in a copy, which shares the document's strings and so is quick. */
function mapScenarios(
  value: unknown,
  replace: (old: SelectionScenario) => SelectionScenario,
): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => mapScenarios(item, replace));
  const { verdict, scenario: old, name } = value as Partial<Case>;
  if (verdict === undefined) {
    const entries = Object.entries(value);
    return Object.fromEntries(entries.map(([key, item]) => [key, mapScenarios(item, replace)]));
  }
  const scenario = old?.kind === "selection" ? replace(old) : old;
  if (!scenario || scenario === old) return value;
  return { ...value, scenario, ...(name !== undefined && { name: scenario.message }) };
}
