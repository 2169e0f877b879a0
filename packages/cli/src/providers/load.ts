import { Console } from "node:console";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { SkillProvider } from "@skillplane/client";
import { isProblem, Problem } from "@skillplane/contracts";
import type { FoundSkill } from "@skillplane/skill-format";
import { filesOfDefinition } from "./definition.ts";

/** Runs a provider's code. One that is broken is a row in the report, and stops no other. */
export async function* findInProvider(path: string): AsyncIterable<FoundSkill> {
  let definitions: unknown[];
  try {
    definitions = await definitionsOf(path);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    const problem = new Problem("invalid_input", `The provider failed: ${cause}`);
    yield { source: path, folder: undefined, problem };
    return;
  }

  for (const [index, definition] of definitions.entries()) {
    const place = { source: `${path} (skill ${index + 1})`, folder: undefined };
    try {
      yield { ...place, files: filesOfDefinition(definition) };
    } catch (error) {
      if (!isProblem(error)) throw error;
      yield { ...place, problem: error };
    }
  }
}

async function definitionsOf(path: string): Promise<unknown[]> {
  // What a provider logs must not end up in the JSON on stdout.
  globalThis.console = new Console(process.stderr);
  const module = await import(pathToFileURL(resolve(path)).href);
  const provider: Partial<SkillProvider> | undefined = module.getSkills ? module : module.default;
  if (typeof provider?.getSkills !== "function") throw new Error("it exports no getSkills().");
  const definitions = await provider.getSkills();
  if (!definitions?.[Symbol.iterator]) throw new Error("getSkills() must return a list.");
  return [...definitions];
}
