import { type Finding, findingsFrom, severities } from "@skillplane/contracts";
import { type Command, Option } from "commander";
import { describeFinding } from "../terminal/findings.ts";
import { count, paragraphs, print } from "../terminal/output.ts";
import { excludeOption, prefixOption } from "../transfer/tree-options.ts";
import type { Linted } from "./lint-paths.ts";

export function addLint(program: Command): void {
  program
    .command("lint")
    .description("check skills as an import would (no server)")
    .argument("[path...]", "skill folders, trees of them, SKILL.md files or ZIPs", ["."])
    .addOption(
      new Option("--fail-on <severity>", "exit with 1 for a finding this severe or worse")
        .choices(severities)
        .default("error"),
    )
    .option("--text-only", "also demand the text-only profile")
    .addOption(prefixOption())
    .addOption(excludeOption())
    .action(async (paths, options) => {
      const { lintPaths } = await import("./lint-paths.ts");
      const skills = await lintPaths(paths, options);
      const findings = skills.flatMap((skill) => skill.findings);
      const passed = findingsFrom(options.failOn, findings).length === 0;
      print({ passed, skills }, () => describeLint(skills, findings));
      if (!passed) process.exitCode = 1;
    });
}

function describeLint(skills: Linted[], all: Finding[]): string {
  const reports = skills
    .filter(({ findings }) => findings.length > 0)
    .map(({ source, findings }) => [source, ...findings.map(describeFinding)].join("\n  "));
  const totals = severities
    .toReversed()
    .map((severity) => `${all.filter((each) => each.severity === severity).length} ${severity}`);
  return paragraphs(
    ...reports,
    `Findings in ${count(skills.length, "skill")}: ${totals.join(", ")}`,
  );
}
