import type { SyncedSkill } from "@skillplane/contracts";
import { markdownReport } from "../calibration/reports/markdown.ts";
import { code, codeBlock, section } from "../calibration/reports/markdown-text.ts";
import type { TestReport } from "../calibration/reports/test-report.ts";
import { describeFinding } from "../terminal/findings.ts";
import { paragraphs } from "../terminal/output.ts";
import type { OutputFile } from "../terminal/output-file.ts";
import { DRY_RUN, totals } from "../transfer/import-report.ts";

export const SYNC_MARKDOWN_FILE: OutputFile = {
  kind: "a report of a sync",
  recognises: (head) => /^## Skill (tests|sync)/.test(head.toString()),
};

interface Synced {
  skills: readonly SyncedSkill[];
  /** Only a dry run that nothing refused has one. */
  impact?: TestReport | undefined;
}

/** The report of `test --base`, followed by what the sync does to each skill. */
export function syncMarkdown(
  { skills, impact }: Synced,
  closing: string | false | undefined,
): string {
  const refused = skills.filter(({ status }) => status === "refused");
  const changed = skills.filter(({ status }) => status !== "refused" && status !== "unchanged");
  const text = paragraphs(
    impact && markdownReport(impact).trimEnd(),
    `## Skill sync${refused.length > 0 ? " failed" : ""}`,
    `${totals(skills)}.`,
    // Other closings may hold the tree's folder names, which must not be rendered as Markdown.
    closing && (closing === DRY_RUN ? closing : codeBlock(closing)),
    section(
      "Refused",
      refused.map(({ source, error }) => `${code(source)}: ${code(error ?? "")}`),
    ),
    section("Changes", changed.map(changeItem)),
    section("Findings", skills.flatMap(findingItems)),
  );
  return `${text}\n`;
}

function changeItem({ status, name, renamedFrom, whyGated }: SyncedSkill): string {
  const renamed = renamedFrom === undefined ? "" : `, renamed from ${code(renamedFrom)}`;
  const gated = whyGated === undefined ? "" : `: ${code(whyGated)}`;
  return `${status} ${code(name)}${renamed}${gated}`;
}

function findingItems({ name, findings }: SyncedSkill): string[] {
  return findings
    .filter(({ severity }) => severity !== "info")
    .map((finding) => `${code(name)}: ${code(describeFinding(finding))}`);
}
