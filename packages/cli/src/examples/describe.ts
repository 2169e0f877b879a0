import { count, paragraphs } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";
import { DRY_RUN } from "../transfer/import-report.ts";
import type { Added } from "./add.ts";
import type { Todo } from "./todo.ts";

export function describeTodo(
  { skills, total }: { skills: Todo[]; total: number },
  dir: string | undefined,
): string {
  if (total === 0) return "No skill that you may change lacks examples.";
  const rows = skills.map(({ name, rivals }) => [
    name,
    rivals.map((rival) => rival.name).join(", ") || "(none)",
  ]);
  const where = dir === undefined ? "" : ` --dir ${dir}`;
  return paragraphs(
    table(["SKILL", "RIVALS"], rows),
    `${count(total, "skill")} without examples. --json adds the summaries.`,
    [
      'Write lines of {"name": …, "examples": […]}, and add them with:',
      `  skillplane examples add FILE${where}`,
      "To have a coding agent write them:",
      "  skillplane examples install-skill",
    ].join("\n"),
  );
}

export function describeAdded(skills: Added[], dryRun: boolean): string {
  const changed = skills.filter(({ added }) => added > 0);
  const rows = changed.map(({ name, added, ref, path }) => [name, added, ref ?? path ?? ""]);
  const examples = changed.reduce((sum, { added }) => sum + added, 0);
  const unchanged = skills.length - changed.length;
  const waiting = changed.filter(({ gated }) => gated).length;
  return paragraphs(
    rows.length > 0 && table(["SKILL", "ADDED", "IN"], rows),
    [
      `${dryRun ? "Would add" : "Added"} ${count(examples, "example")} to ${count(changed.length, "skill")}.`,
      unchanged > 0 && `${count(unchanged, "skill")} had all of theirs already.`,
      waiting > 0 &&
        `The release gate judges ${count(waiting, "version")} first: see "skillplane waiting".`,
    ]
      .filter(Boolean)
      .join(" "),
    dryRun && DRY_RUN,
  );
}
