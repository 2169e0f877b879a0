import { homedir } from "node:os";
import { type Command, Option } from "commander";
import { print, wholeNumber } from "../terminal/output.ts";
import { sourceFilterOption, teamFilterOption } from "../terminal/ownership-options.ts";
import { withLocalTree } from "../transfer/tree-options.ts";
import { describeAdded, describeTodo } from "./describe.ts";

export function addExamples(program: Command): void {
  const examples = program
    .command("examples")
    .description("find the skills that have no example messages, and add some");

  withLocalTree(examples.command("todo"))
    .description("list the skills that have no examples, each with its rivals")
    .addOption(teamFilterOption().conflicts("dir"))
    .addOption(sourceFilterOption().conflicts("dir"))
    .option("--limit <count>", "the most to list", wholeNumber)
    .action(async ({ dir, limit, prefix, exclude, ...filter }) => {
      const { todoInFolder, todoOnServer } = await import("./todo.ts");
      const all = await (dir === undefined
        ? todoOnServer(filter)
        : todoInFolder(dir, { prefix, exclude }));
      const todo = { skills: all.slice(0, limit), total: all.length };
      print(todo, () => describeTodo(todo, dir));
    });

  withLocalTree(examples.command("add"))
    .description("add examples to many skills, as one change")
    .argument("<file>", "JSON Lines of {name, examples}, or - for standard input")
    .option("--dry-run", "check the file, and write nothing")
    .action(async (file, { dir, dryRun = false, ...tree }) => {
      const { readBatch } = await import("./read-batch.ts");
      const { addInFolder, addOnServer } = await import("./add.ts");
      const batch = await readBatch(file);
      const skills = await (dir === undefined
        ? addOnServer(batch, dryRun)
        : addInFolder(dir, batch, dryRun, tree));
      print({ skills }, () => describeAdded(skills, dryRun));
    });

  examples
    .command("install-skill")
    .description("give Claude Code, Codex and Cursor a skill that writes the examples")
    .option("--dir <path>", "the project", ".")
    .addOption(new Option("--global", "install in your home folder").conflicts("dir"))
    .option("--force", "replace a copy that differs, and keep it in .agents/replaced-*")
    .action(async ({ dir, global: isGlobal, force = false }) => {
      const { installSkill } = await import("./install-skill.ts");
      const installed = await installSkill(isGlobal ? homedir() : dir, force);
      const next = 'Now ask your agent to "write examples for our skills".';
      print(installed, () => `${installed.name} is in ${installed.path}\n${next}`);
    });
}
