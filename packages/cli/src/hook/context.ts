import { resolve } from "node:path";
import {
  isProblem,
  limits,
  type SelectedSkill,
  type SelectionPlan,
  selectionBudget,
} from "@skillplane/contracts";
import { connect } from "../connection/connect.ts";
import { CONTEXT_CHARACTERS, type HookInput } from "./protocol.ts";

export interface HookOptions {
  dir?: string[];
  agent?: string;
}

interface Selection {
  plan: SelectionPlan;
  /** How a model with no `load_skill` tool gets at a skill's instructions and files. */
  whereIs(skill: SelectedSkill): string;
}

const INTRODUCTION = "These skills from the team's registry apply to this request.\n";
/** The rest is for the lines that say where each skill is. */
const BUDGET = { characters: CONTEXT_CHARACTERS - 1000 };
/** A UTF-16 unit takes at most three bytes. */
const MESSAGE_CHARACTERS = Math.floor(limits.selectionMessageBytes / 3);

/** The text to add to a turn. It is empty when no skill is selected. */
export async function contextFor(input: HookInput, options: HookOptions): Promise<string> {
  const message = input.prompt.slice(0, MESSAGE_CHARACTERS).toWellFormed();
  const { plan, whereIs } = await (options.dir
    ? fromFolders(message, options.dir)
    : fromServer(message, input.session_id, options.agent));
  if (plan.selected.length === 0) return "";

  const places = plan.selected.map((skill) => `${skill.name}: ${whereIs(skill)}\n`).join("");
  const whole = INTRODUCTION + plan.prompt + places;
  // Summaries and lists of files are given whatever the budget, and can pass it by themselves.
  if (whole.length <= CONTEXT_CHARACTERS) return whole;
  return (INTRODUCTION + places).slice(0, CONTEXT_CHARACTERS);
}

async function fromServer(
  message: string,
  sessionId: string | undefined,
  agent: string | undefined,
): Promise<Selection> {
  const client = await connect();
  const request = { message, agent, budget: BUDGET };
  const session = sessionId ? `claude-code:${sessionId}` : undefined;
  const plan = await client.select({ ...request, session }).catch((error: unknown) => {
    // A viewer's token may select, though not in a session.
    if (isProblem(error, "forbidden")) return client.select(request);
    throw error;
  });
  return {
    plan,
    whereIs: ({ ref }) => `\`skillplane export ${ref} --out DIR\` writes its SKILL.md and files.`,
  };
}

async function fromFolders(message: string, paths: string[]): Promise<Selection> {
  const { localSource, planSelection } = await import("@skillplane/selector");
  const { readLocalSkills } = await import("../select/local-skills.ts");
  const { skills, sources } = await readLocalSkills(...paths);
  return {
    plan: planSelection(localSource(skills), { message, budget: selectionBudget.parse(BUDGET) })
      .plan,
    whereIs: ({ name }) => `all of it is in ${JSON.stringify(resolve(sources.get(name) ?? ""))}.`,
  };
}
