import type { Client } from "@skillplane/client";
import {
  agentName,
  conflictStrategy,
  type ImportedSkill,
  isOutage,
  Problem,
  parseInput,
} from "@skillplane/contracts";
import { type Command, Option } from "commander";
import { connect } from "../connection/connect.ts";
import { adviceAfterImport } from "../examples/advice.ts";
import { count, paragraphs, print, remark, warn } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { DRY_RUN, describeImport } from "./import-report.ts";
import { Retrier, retryOption } from "./retrier.ts";
import { excludeOption, prefixOption } from "./tree-options.ts";

export function addImport(program: Command): void {
  program
    .command("import")
    .description("import a skill folder, a tree of them, a SKILL.md, a ZIP or a Git repository")
    .argument(
      "[path...]",
      "a path, owner/repo on GitHub, or a Git URL: as a browser shows it, or with #ref:folder",
    )
    .addOption(
      new Option("--on-conflict <strategy>", "when a name holds other content")
        .choices(conflictStrategy.options)
        .default("reject"),
    )
    .option("--rename-to <name>", "import the one skill under this name")
    .addOption(prefixOption().conflicts("renameTo"))
    .addOption(excludeOption())
    .option("--allow-reserved", "allow names that start with claude or anthropic (admins)")
    .option("--allow-secrets", "store what looks like a secret but is none (admins)")
    .option("--dry-run", "show the findings and conflicts, and write nothing")
    .option("--text-only", "leave out scripts and binaries")
    .option("--pin-to <agent>", "pin the imported versions to an agent, by digest")
    .option("--provider <module...>", "run modules that export getSkills()")
    .option("--installed-providers", "run the providers that packages in ./node_modules declare")
    .addOption(retryOption())
    .action(async (places, options, command) => {
      const { pinTo, provider, installedProviders, retryFor, prefix, exclude, ...rest } = options;
      if (places.length === 0 && !provider && !installedProviders) {
        command.error("error: give a path, a Git URL, --provider or --installed-providers");
      }
      const agent = pinTo === undefined ? undefined : parseInput(agentName, pinTo);
      const client = connect();
      const { withInputs } = await import("./inputs.ts");
      const { importFound, withCopies } = await import("./importer.ts");
      const { nameTree } = await import("./named-tree.ts");

      const retrier = new Retrier(retryFor);
      const skills = await withInputs(places, options, async (find) => {
        const tree = await nameTree(find, { prefix, exclude });
        warn(...tree.notes, ...tree.warnings);
        const rows = await withProgress((show) =>
          importFound(client, tree.skills(), rest, retrier, (done) =>
            show(`Importing: ${count(done, "skill")}`),
          ),
        );
        return withCopies(rows, tree.names);
      });
      const pinnedTo =
        agent && !rest.dryRun ? await pin(client, retrier, agent, skills) : undefined;
      print({ skills, pinnedTo }, () =>
        paragraphs(
          describeImport(skills, rest),
          pinnedTo && `Pinned to ${pinnedTo}`,
          rest.dryRun && DRY_RUN,
        ),
      );
      // A server that the import gave up on is not asked again.
      const gaveUp = skills.some(({ code }) => code && isOutage(new Problem(code, "")));
      const advice = !rest.dryRun && !gaveUp && (await adviceAfterImport(client, skills));
      if (advice) remark(advice);
      if (skills.some(({ status }) => status === "refused")) process.exitCode = 1;
    });
}

/** Resolves to the agent's version. A failure must not cost the report of what was imported. */
async function pin(
  client: Client,
  retrier: Retrier,
  agent: string,
  skills: ImportedSkill[],
): Promise<string | undefined> {
  const refs = [...new Set(skills.flatMap(({ ref }) => ref ?? []))];
  if (refs.length === 0) return undefined;
  try {
    return (await retrier.send((once) => client.pinToAgent({ agent, refs }, once))).ref;
  } catch (error) {
    remark(`error: Nothing was pinned to ${agent}. ${(error as Error).message}`);
    process.exitCode = 1;
    return undefined;
  }
}
