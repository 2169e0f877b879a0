import {
  type CalibrationOutcome,
  type Candidate,
  type SkillChange,
  termLines,
} from "@skillplane/contracts";
import { paragraphs } from "../../terminal/output.ts";
import { table } from "../../terminal/table.ts";
import { describeFindings, shortLine } from "./findings.ts";

const LISTS = {
  examples: "example",
  counterExamples: "counter-example",
  phrases: "phrase",
} as const;

export function describeOutcome(outcome: CalibrationOutcome): string {
  if (outcome.offered) return describeCandidate(outcome.candidate);
  const { rejected, why } = outcome;
  return paragraphs(rejected && describeMeasures(rejected), `No change is offered. ${why}`);
}

function describeCandidate(candidate: Candidate): string {
  return paragraphs(...candidate.changes.map(describeChange), describeMeasures(candidate));
}

function describeMeasures(candidate: Candidate): string {
  const { seen, unseen, losses } = candidate;
  const rows = Object.entries({ seen, unseen }).map(([name, { total, before, after, loaded }]) => [
    name,
    total,
    before,
    after,
    ...(loaded ? [loaded.before, loaded.after] : []),
  ]);
  const loadedColumns = unseen.loaded ? ["LOADED BEFORE", "LOADED AFTER"] : [];
  return paragraphs(
    table(["SCENARIOS", "TOTAL", "PASS BEFORE", "PASS AFTER", ...loadedColumns], rows),
    losses.length > 0 && describeFindings("Losses", losses),
    describeSideEffects(candidate),
  );
}

/** Jobs that 0.1.0 stored have neither measure. */
function describeSideEffects({ purpose, noSkill }: Candidate): string | undefined {
  if (!purpose || !noSkill) return undefined;
  const loads = noSkill.loads.map(({ message, skill }) => `  ${skill}: ${shortLine(message)}`);
  return paragraphs(
    table(
      ["OTHER MESSAGES", "TOTAL", "LOAD BEFORE", "LOAD AFTER"],
      [
        ["for the skill's purpose", purpose.total, purpose.before, purpose.after],
        ["that need no skill", noSkill.total, noSkill.before, noSkill.after],
      ],
    ),
    purpose.losses.length > 0 &&
      describeFindings("No longer loaded for its purpose", purpose.losses),
    loads.length > 0 && ["Now loaded where no skill is needed:", ...loads].join("\n"),
  );
}

function describeChange({ skill, before, after }: SkillChange): string {
  const lists = Object.entries(LISTS).flatMap(([key, label]) => {
    const list = key as keyof typeof LISTS;
    return difference(label, before.triggers?.[list], after.triggers?.[list], shortLine);
  });
  const texts = (["summary", "content"] as const).flatMap((part) =>
    difference(part, before[part]?.split("\n"), after[part]?.split("\n")),
  );
  const [was, is] = [before, after].map(({ triggers }) =>
    triggers?.threshold === undefined ? [] : [String(triggers.threshold)],
  );
  const terms = difference(
    "term",
    termLines(before.triggers?.glossary),
    termLines(after.triggers?.glossary),
  );
  return [skill, ...texts, ...lists, ...terms, ...difference("threshold", was, is)].join("\n");
}

/** The items that only one side has. */
function difference(
  label: string,
  before: string[] = [],
  after: string[] = [],
  show: (item: string) => string = String,
): string[] {
  const only = (sign: string, items: string[], others: Set<string>): string[] =>
    items.filter((item) => !others.has(item)).map((item) => `  ${sign} ${label}: ${show(item)}`);
  return [...only("-", before, new Set(after)), ...only("+", after, new Set(before))];
}
