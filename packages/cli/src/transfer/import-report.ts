import type { ImportedSkill, ProblemCode } from "@skillplane/contracts";
import { describeFinding } from "../terminal/findings.ts";
import { count, paragraphs } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";

const STATUSES = ["created", "versioned", "unchanged", "refused"] as const;
const MOST_ROWS = 30;

const STOPPED = "The import stopped here. Run it again to go on: imported skills stay unchanged.";
const HINTS: Partial<Record<ProblemCode, string>> = {
  name_taken:
    "To make a new version, run `skillplane import` with --on-conflict merge. " +
    "To keep both, use --on-conflict rename.",
  reserved_name: "Give a reserved name another with --rename-to, or pass --allow-reserved.",
  unavailable: STOPPED,
  timeout: STOPPED,
};

export function describeImport(skills: readonly ImportedSkill[]): string {
  const imported = skills.filter(({ status }) => status !== "refused");
  const refused = skills.filter(({ status }) => status === "refused");
  const rows = imported.map(({ status, ref, source }) => [status, ref ?? "", source]);
  const findings = imported.flatMap(({ name, findings }) =>
    findings
      .filter(({ severity }) => severity !== "info" || skills.length <= MOST_ROWS)
      .map((finding) => `${name}: ${describeFinding(finding)}`),
  );
  const hints = new Set(refused.flatMap(({ code }) => (code && HINTS[code]) ?? []));

  return paragraphs(
    rows.length > 0 && rows.length <= MOST_ROWS && table(["STATUS", "SKILL", "SOURCE"], rows),
    findings.join("\n"),
    refused.map(({ source, error }) => `refused: ${source}: ${error}`).join("\n"),
    [...hints].join("\n"),
    totals(skills),
  );
}

function totals(skills: readonly ImportedSkill[]): string {
  const parts = STATUSES.flatMap((status) => {
    const amount = skills.filter((skill) => skill.status === status).length;
    return amount > 0 ? `${amount} ${status}` : [];
  });
  return `${count(skills.length, "skill")}: ${parts.join(", ")}`;
}
