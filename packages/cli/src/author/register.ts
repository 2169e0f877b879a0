import { operations, Problem, parseInput } from "@skillplane/contracts";
import type { Command } from "commander";
import { connect } from "../connection/connect.ts";
import { describeFinding } from "../terminal/findings.ts";
import { describeGated } from "../terminal/gated.ts";
import { paragraphs, print } from "../terminal/output.ts";

export function addRegister(program: Command): void {
  program
    .command("register")
    .description("publish a definition with its contract, as the version it names")
    .argument("<file>", "the definition, as JSON or YAML")
    .option("--allow-secrets", "store what looks like a secret but is none (admins)")
    .action(async (file, options) => {
      const definition = parseInput(operations.registerSkill.input, await readDefinition(file));
      const registered = await connect().registerSkill({ ...definition, ...options });
      const { skillId, version, ref, outcome, findings } = registered;
      print(registered, () =>
        paragraphs(
          [`${skillId} ${version} is ${ref} (${outcome})`, ...findings.map(describeFinding)].join(
            "\n  ",
          ),
          describeGated([registered]),
        ),
      );
    });
}

/** JSON is YAML too. */
async function readDefinition(file: string): Promise<unknown> {
  // Loaded late, so that every other command starts quickly.
  const { default: yaml } = await import("yaml");
  const { readGivenText } = await import("../terminal/given-file.ts");
  const text = await readGivenText(file);
  try {
    return yaml.parse(text);
  } catch (error) {
    // The parser quotes the line.
    const { maskSecrets } = await import("@skillplane/skill-format");
    throw new Problem(
      "invalid_input",
      `Cannot read ${file}. ${maskSecrets((error as Error).message)}`,
    );
  }
}
