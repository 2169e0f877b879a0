import type { ImportedSkill, ImportOptions, ProblemCode, SyncedSkill } from "@skillplane/contracts";
import { describeFinding } from "../terminal/findings.ts";
import { describeGated } from "../terminal/gated.ts";
import { count, paragraphs } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";

const STATUSES = [
  "created",
  "versioned",
  "restored",
  "archived",
  "retiring",
  "unchanged",
  "refused",
] as const;
const MAX_ROWS = 30;

export const DRY_RUN = "This was a dry run: nothing was written.";

const STOPPED = "Run the import again to finish: imported skills stay unchanged.";
const KEEP_BOTH = "To keep both, use --on-conflict rename. To leave one out, use --exclude.";
const HINTS: Partial<Record<ProblemCode, string>> = {
  name_taken:
    "To make a new version, run `skillplane import` with --on-conflict merge. " +
    `${KEEP_BOTH} --prefix gives all the imported skills other names.`,
  reserved_name: "Give a reserved name another with --rename-to, or pass --allow-reserved.",
  unavailable: STOPPED,
  timeout: STOPPED,
  rate_limited: STOPPED,
  write_conflict: STOPPED,
};

export function describeImport(
  skills: readonly ImportedSkill[],
  { onConflict }: Partial<ImportOptions> = {},
): string {
  const imported = skills.filter(({ status }) => status !== "refused");
  // A merge refuses a name only if the import itself holds it twice.
  const byCode = onConflict === "merge" ? { ...HINTS, name_taken: KEEP_BOTH } : HINTS;
  const hints = new Set(skills.flatMap(({ code }) => (code && byCode[code]) ?? []));
  return paragraphs(
    imported.length <= MAX_ROWS && rowsOf(imported),
    remarksOn(skills),
    [...hints].join("\n"),
    totals(skills),
  );
}

/** Lists every change however many there are, since the log of a merge is where people look. */
export function describeSync(skills: readonly SyncedSkill[]): string {
  const changed = skills.filter(({ status }) => status !== "refused" && status !== "unchanged");
  return paragraphs(rowsOf(changed), remarksOn(skills), totals(skills));
}

function rowsOf(skills: readonly SyncedSkill[]): string | false {
  const rows = skills.map(({ status, ref, source, renamedFrom }) => [
    status,
    renamedFrom === undefined ? (ref ?? "") : `${ref} (renamed from ${renamedFrom})`,
    source,
  ]);
  return rows.length > 0 && table(["STATUS", "SKILL", "SOURCE"], rows);
}

function remarksOn(skills: readonly SyncedSkill[]): string {
  const findings = skills.flatMap(({ name, findings }) =>
    findings
      .filter(({ severity }) => severity !== "info" || skills.length <= MAX_ROWS)
      .map((finding) => `${name}: ${describeFinding(finding)}`),
  );
  const refusals = skills
    .filter(({ status }) => status === "refused")
    .map(({ source, error }) => `refused: ${source}: ${error}`);
  return paragraphs(findings.join("\n"), describeGated(skills), refusals.join("\n"));
}

export function totals(skills: readonly SyncedSkill[]): string {
  const parts = STATUSES.flatMap((status) => {
    const amount = skills.filter((skill) => skill.status === status).length;
    return amount > 0 ? `${amount} ${status}` : [];
  });
  return `${count(skills.length, "skill")}: ${parts.join(", ")}`;
}
