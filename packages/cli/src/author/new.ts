import { join } from "node:path";
import { deriveName, isReservedName, isValidName, limits, Problem } from "@skillplane/contracts";
import type { Command } from "commander";
import { commaList, print } from "../terminal/output.ts";

const DESCRIPTION = "Say what this skill does, and when to use it, in the words people ask with.";
const CONTENT = `## Steps

1. Replace these lines with what the agent should do.
2. Put long reference material in files beside this one, and link to them.
`;

export function addNew(program: Command): void {
  program
    .command("new <name>")
    .description("start a skill in DIR/<name> (no server)")
    .option("--dir <dir>", "where to make its folder", ".")
    .option("--description <text>", "what it does and when to use it", DESCRIPTION)
    .option("--tools <list>", "the tools it needs", commaList)
    .action(async (spelling, options) => {
      const name = checkedName(spelling);
      const { editSkill, readSkill, writeFolder } = await import("@skillplane/skill-format");
      const edit = { summary: options.description, content: CONTENT, requiredTools: options.tools };
      const { files } = readSkill(editSkill([], { name, ...edit }));
      const path = join(options.dir, name);
      await writeFolder(path, files);
      print(
        { name, path, files: files.map((file) => file.path) },
        () =>
          `Wrote ${path}. Edit SKILL.md and what Codex shows in agents/openai.yaml, then lint and import it.`,
      );
    });
}

function checkedName(spelling: string): string {
  const name = deriveName(spelling);
  if (!isValidName(name)) {
    const message = `A name needs a letter or digit, and at most ${limits.nameCharacters} characters.`;
    throw new Problem("invalid_input", message);
  }
  if (isReservedName(name)) {
    throw new Problem("reserved_name", `The start of "${name}" is reserved. Choose another name.`);
  }
  return name;
}
