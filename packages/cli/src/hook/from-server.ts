import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@skillplane/client";
import { isProblem, Problem } from "@skillplane/contracts";
import { connect } from "../connection/connect.ts";
import { warn } from "../terminal/output.ts";
import { shellWord } from "../terminal/shell.ts";
import { thisProgram } from "../terminal/this-program.ts";
import { CONTEXT_LIMITS } from "./protocol.ts";
import type { HookSelection, HookSkill, SelectionRequest, SkillSource } from "./skill.ts";

/** Only tells the server which skills are likely to fit. `context.ts` does the real fitting. */
const BUDGET = { characters: CONTEXT_LIMITS["claude-code"].most };

export interface ServerOptions {
  agent: string | undefined;
  /** The conversation's id, for the commands that the model is given. */
  conversation: string | undefined;
  /** When to stop waiting for a skill's files, as a time of `performance.now()`. */
  dueAt: number;
}

export function fromServer({ agent, conversation, dueAt }: ServerOptions): SkillSource {
  const client = connect();
  // The model's shell has the hook's environment, so the token need not enter its context.
  const load = `${thisProgram().map(shellWord).join(" ")} load${option("--agent", agent)}`;

  async function select({ message, carry, session }: SelectionRequest): Promise<HookSelection> {
    const request = { message, agent, budget: BUDGET };
    const plan = await client.select({ ...request, session }).catch((error: unknown) => {
      // A viewer's token may select, though not in a session.
      if (isProblem(error, "forbidden")) return client.select({ ...request, carry });
      throw error;
    });
    // The server credits a load to the session's last turn, so name it only if it has this turn.
    const recordedIn = plan.selectionId ? session : undefined;
    const command = load + option("--session", recordedIn) + option("--for-hook", conversation);
    return {
      plan,
      howToLoad: () =>
        `To load one, run \`${command} REF\` in the shell, with its reference as REF.`,
    };
  }

  /** If the files cannot be had, the text alone is sent. That needs only the selection service. */
  async function open(ref: string): Promise<HookSkill> {
    try {
      return await Promise.race([openWithFiles(client, ref), tooSlow(dueAt)]);
    } catch (error) {
      warnOfMissingFiles(ref, error);
      return { ...(await client.loadSkill({ ref, agent })), place: { command: `${load} ${ref}` } };
    }
  }

  return { select, open };
}

export async function openWithFiles(client: Client, ref: string): Promise<HookSkill> {
  const [{ name, summary, content, files }, { cacheSkill }, { fromWire }] = await Promise.all([
    client.getSkill({ ref }),
    import("./skill-cache.ts"),
    import("@skillplane/skill-format"),
  ]);
  const place = await cacheSkill(name, files, async () => {
    const exported = await client.exportSkill({ ref });
    return exported.files.map(fromWire);
  });
  return { name, ref, summary, content, place };
}

export function warnOfMissingFiles(ref: string, cause: unknown): void {
  warn(`The files of ${ref} are not on this machine. ${(cause as Error).message}`);
}

async function tooSlow(dueAt: number): Promise<never> {
  await sleep(Math.max(0, dueAt - performance.now()), undefined, { ref: false });
  throw new Problem("timeout", "They needed more time (--timeout).");
}

function option(flag: string, value: string | undefined): string {
  return value === undefined ? "" : ` ${flag} ${shellWord(value)}`;
}
