import type { Client } from "@skillplane/client";
import { type ImportedSkill, isProblem } from "@skillplane/contracts";
import { allItems } from "../connection/all-items.ts";
import type { Check } from "../storage/checks.ts";
import { count } from "../terminal/output.ts";

const HOW =
  'Examples help selection find a skill from users\' own words: see "skillplane examples todo", ' +
  'or run "skillplane calibrate --all" on a server that has a model.';

/** Says how many of the skills that an import wrote have no examples. */
export async function adviceAfterImport(
  client: Client,
  imported: readonly ImportedSkill[],
): Promise<string | undefined> {
  const written = new Set(
    imported
      .filter(({ status }) => status === "created" || status === "versioned")
      .map(({ name }) => name),
  );
  if (written.size === 0) return undefined;
  const lacking = (await namesWithoutExamples(client))?.filter((name) => written.has(name)) ?? [];
  return lacking.length > 0 ? advice(lacking.length) : undefined;
}

export async function exampleChecks(client: Client): Promise<Check[]> {
  const name = "examples";
  const lacking = await namesWithoutExamples(client);
  if (!lacking) return [];
  if (lacking.length > 0) return [{ name, status: "warning", detail: advice(lacking.length) }];
  return [{ name, status: "ok", detail: "none of your skills lacks them" }];
}

/**
 * Leaves out the built-in skills, so that a new server has nothing to warn of. Undefined if the
 * server cannot say, since advice must not fail the command that gives it.
 */
async function namesWithoutExamples(client: Client): Promise<string[] | undefined> {
  try {
    const skills = await allItems((paging) => client.listSkillsWithoutExamples(paging), "skills");
    return skills.filter(({ builtIn }) => !builtIn).map(({ name }) => name);
  } catch (error) {
    if (isProblem(error)) return undefined;
    throw error;
  }
}

function advice(skills: number): string {
  return `${count(skills, "skill")} ${skills === 1 ? "has" : "have"} no examples. ${HOW}`;
}
