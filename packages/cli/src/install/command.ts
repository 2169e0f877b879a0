import { homedir } from "node:os";
import { type Command, Option } from "commander";
import { connect } from "../connection/connect.ts";
import { paragraphs, print, warn } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";
import type { Outdated } from "./outdated.ts";
import type { Registry } from "./registry.ts";
import type { Report } from "./report.ts";

const DIR = new Option("--dir <path>", "the project").default(".");
const GLOBAL = new Option("--global", "use your home folder").conflicts("dir");

export function addInstall(program: Command): void {
  program
    .command("install")
    .description("write skills and their dependencies where coding agents look, and lock them")
    .argument("[ref...]", "without any, update the skills in the lock file")
    .addOption(DIR)
    .addOption(GLOBAL)
    .option("--frozen", "install exactly what the lock file holds, and leave it as it is")
    .option("--force", "replace local edits, and keep them in .agents/replaced-*")
    .option("--no-deps", "neither install dependencies nor check their versions")
    .action(async (refs, options, command) => {
      if (options.frozen && refs.length > 0) {
        command.error("error: --frozen installs the lock file, and takes no references");
      }
      const { install } = await import("./install.ts");
      const report = await install(await openRegistry(), refs, {
        ...options,
        root: rootOf(options),
      });
      printReport(report);
      if (report.skills.some(({ status }) => status === "unavailable")) process.exitCode = 1;
    });

  program
    .command("uninstall")
    .description("remove installed skills, and the dependencies that nothing else needs")
    .argument("<name...>")
    .addOption(DIR)
    .addOption(GLOBAL)
    .option("--force", "remove a skill that another needs, and keep edits in .agents/replaced-*")
    .action(async (names, options) => {
      const { uninstall } = await import("./uninstall.ts");
      const root = rootOf(options);
      printReport(await uninstall(await openRegistry(), names, { ...options, root }));
    });

  program
    .command("outdated")
    .description("list the installed skills that are behind, and fail unless they are pinned")
    .addOption(DIR)
    .addOption(GLOBAL)
    .action(async (options) => {
      const { checkHasSkills, openProject } = await import("./project.ts");
      const { outdated } = await import("./outdated.ts");
      const project = await openProject(rootOf(options));
      checkHasSkills(project);
      const skills = await outdated(await openRegistry(), project.lock);
      const upToDate = skills.every(({ status }) => status === "pinned");
      print({ upToDate, skills, lockFile: project.lockFile }, () => describeOutdated(skills));
      if (!upToDate) process.exitCode = 1;
    });
}

async function openRegistry(): Promise<Registry> {
  const { registryOf } = await import("./registry.ts");
  return registryOf(connect);
}

function rootOf(options: { dir: string; global?: boolean }): string {
  return options.global ? homedir() : options.dir;
}

function printReport(report: Report): void {
  warn(...report.warnings);
  const rows = report.skills.map(({ status, ref, path, neededBy }) => [
    status,
    neededBy.length > 0 ? `${ref} (for ${listed(neededBy)})` : ref,
    path,
  ]);
  print(report, () =>
    paragraphs(table(["STATUS", "SKILL", "FOLDER"], rows), `Locked in ${report.lockFile}`),
  );
}

function describeOutdated(skills: Outdated[]): string {
  if (skills.length === 0) return "Every skill is up to date.";
  const rows = skills.map(({ status, name, locked, wanted, current, requested, neededBy }) => [
    status,
    name,
    ...[locked, wanted, current].map((semver) => semver ?? "-"),
    requested ?? (neededBy.length > 0 ? `for ${listed(neededBy)}` : ""),
  ]);
  const canUpdate = skills.some(({ status }) =>
    ["outdated", "missing", "unneeded"].includes(status),
  );
  return paragraphs(
    table(["STATUS", "SKILL", "LOCKED", "WANTED", "CURRENT", "REQUESTED"], rows),
    skills.flatMap(({ detail }) => detail ?? []).join("\n"),
    canUpdate && "`skillplane install` moves the lock file to the wanted versions.",
  );
}

function listed([first, ...others]: string[]): string {
  return others.length > 0 ? `${first} and ${others.length} more` : `${first}`;
}
