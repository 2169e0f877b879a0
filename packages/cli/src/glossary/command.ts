import type { Client } from "@skillplane/client";
import {
  type AppliedTerm,
  type Glossary,
  isProblem,
  LATEST,
  Problem,
  SHARED_GLOSSARY,
  type SkillInfo,
  type WrittenSkill,
} from "@skillplane/contracts";
import { type Command, Option } from "commander";
import { allItems } from "../connection/all-items.ts";
import { connect } from "../connection/connect.ts";
import { print } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";

/** The skill that holds the shared glossary. It is created when the first term is set. */
const SHARED = {
  name: SHARED_GLOSSARY,
  summary: "Holds the shared glossary.",
  content: "The terms are in agents/skillplane.yaml.",
  implicit: false,
};

export function addGlossary(program: Command): void {
  const glossary = program
    .command("glossary")
    .description("teach selection your own words, such as abbreviations and code names");
  const skillOption = new Option("--skill <name>", "the skill whose triggers hold it").default(
    SHARED.name,
  );

  glossary
    .command("list", { isDefault: true })
    .description("list the terms that selection applies")
    .action(async () => {
      const client = connect();
      const terms = await allItems((page) => client.listGlossary(page), "terms");
      print({ terms }, () => describeTerms(terms));
    });

  glossary
    .command("set")
    .description("say what a term means, in a new version that passes the gate like any other")
    .argument("<term>")
    .argument("<meaning...>")
    .addOption(skillOption)
    .action(async (term, words, { skill }) => {
      const meaning = words.join(" ");
      const written = await edit(connect(), skill, (old) => ({
        ...without(old, term),
        [term]: meaning,
      }));
      print(written, () => describeWritten(written, `reads "${term}" as "${meaning}"`));
    });

  glossary
    .command("remove")
    .description("remove a term, in a new version")
    .argument("<term>")
    .addOption(skillOption)
    .action(async (term, { skill }) => {
      const written = await edit(connect(), skill, (old) => {
        const rest = without(old, term);
        if (Object.keys(rest).length < Object.keys(old).length) return rest;
        const detail = `"${skill}" does not define "${term}". \`skillplane glossary\` says which skill does; name it with --skill.`;
        throw new Problem("not_found", detail);
      });
      print(written, () => describeWritten(written, `no longer defines "${term}"`));
    });
}

async function edit(
  client: Client,
  name: string,
  change: (old: Glossary) => Glossary,
): Promise<WrittenSkill> {
  let skill: SkillInfo;
  try {
    skill = await client.getSkill({ ref: `${name}@${LATEST}` });
  } catch (error) {
    if (name !== SHARED.name || !isProblem(error, "not_found")) throw error;
    return client.createSkill({ ...SHARED, triggers: { glossary: change({}) } });
  }
  const triggers = { ...skill.triggers, glossary: change(skill.triggers.glossary ?? {}) };
  return client.reviseSkill({ name, triggers, baseVersion: skill.version.number });
}

function without(glossary: Glossary, term: string): Glossary {
  const isSame = (other: string): boolean => other.toLowerCase() === term.trim().toLowerCase();
  return Object.fromEntries(Object.entries(glossary).filter(([other]) => !isSame(other)));
}

function describeTerms(terms: AppliedTerm[]): string {
  if (terms.length === 0) return "No terms. Add one with `skillplane glossary set TERM MEANING`.";
  return table(
    ["TERM", "SKILL", "MEANING"],
    terms.map(({ term, skill, meaning }) => [term, skill, meaning]),
  );
}

function describeWritten({ ref, version }: WrittenSkill, what: string): string {
  const wait = version.whyGated ? ` It ${version.whyGated}.` : "";
  return `${ref} ${what}.${wait}`;
}
