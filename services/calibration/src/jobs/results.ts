import {
  type CalibrationOutcome,
  isFromReport,
  type JobResult,
  type Scenario,
  type SkillChange,
} from "@skillplane/contracts";
import type { Platform } from "@skillplane/service-kit";
import { getDocument, putDocument } from "../documents.ts";
import { ReportTexts } from "../reports/texts.ts";

/** The parts of a result that are made from messages, and so may quote them. */
interface Quoting {
  changes: SkillChange[];
  remarks: string[];
}

/** `quote` is the id of the row that holds those parts. */
type StoredResult = JobResult & { quote?: string };

export async function putResult(
  platform: Platform,
  tenant: string,
  result: JobResult,
): Promise<string> {
  const { reports, outcome, remarks } = result;
  if (!reports) return putDocument(platform, tenant, result);
  const quoting: Quoting = { changes: changesIn(outcome), remarks };
  const texts = new ReportTexts(platform.store.db, tenant);
  const quote = await texts.keepQuote(reports, JSON.stringify(quoting));
  const rest = withQuoting(result, { changes: [], remarks: [] });
  return putDocument(platform, tenant, { ...rest, quote } satisfies StoredResult);
}

export async function getResult(
  platform: Platform,
  tenant: string,
  digest: string,
): Promise<JobResult> {
  const { quote, ...result } = await getDocument<StoredResult>(platform, tenant, digest);
  if (quote === undefined) return result;
  const text = (await new ReportTexts(platform.store.db, tenant).read([quote])).get(quote);
  return text === undefined ? { ...result, erased: true } : withQuoting(result, JSON.parse(text));
}

/** The scenarios from reports whose message, or a phrase of it, the outcome adds to any triggers. */
export function reportsCopiedBy(
  outcome: CalibrationOutcome,
  scenarios: readonly Scenario[],
): Scenario[] {
  const added = (list: "examples" | "counterExamples" | "phrases"): string[] =>
    changesIn(outcome).flatMap(({ before, after }) =>
      (after.triggers?.[list] ?? []).filter((text) => !before.triggers?.[list]?.includes(text)),
    );
  const messages = new Set([...added("examples"), ...added("counterExamples")]);
  const terms = changesIn(outcome).flatMap(({ before, after }) =>
    Object.keys(after.triggers?.glossary ?? {}).filter(
      (term) => !before.triggers?.glossary?.[term],
    ),
  );
  const phrases = [...added("phrases"), ...terms];
  return scenarios
    .filter(isFromReport)
    .filter(
      ({ message }) =>
        messages.has(message) || phrases.some((phrase) => message.toLowerCase().includes(phrase)),
    );
}

function changesIn(outcome: CalibrationOutcome): SkillChange[] {
  return (outcome.offered ? outcome.candidate : outcome.rejected)?.changes ?? [];
}

function withQuoting({ outcome, ...result }: JobResult, { changes, remarks }: Quoting): JobResult {
  const changed = outcome.offered
    ? { ...outcome, candidate: { ...outcome.candidate, changes } }
    : { ...outcome, rejected: outcome.rejected && { ...outcome.rejected, changes } };
  return { ...result, outcome: changed, remarks };
}
