import { Problem } from "@skillplane/contracts";
import { type Command, Option } from "commander";
import { remark, wholeNumber } from "../terminal/output.ts";
import { readStandardInput } from "../terminal/standard-input.ts";
import { excludeOption, prefixOption, type TreeOptions } from "../transfer/tree-options.ts";
import { answer } from "./answer.ts";
import { commitAnswer, conversationId, readConversation } from "./conversation-file.ts";
import { fromServer } from "./from-server.ts";
import { contextOutput, readHookInput, warningOutput } from "./protocol.ts";
import type { SkillSource } from "./skill.ts";

const DEADLINE_MS = 5000;
/**
 * The share of the timeout that may go to waiting for the encoder or for a skill's files, counted
 * from the start of the process. The rest is a margin for a busy machine.
 */
const WAITING_SHARE = 0.8;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

interface HookOptions extends TreeOptions {
  dir?: string[];
  agent?: string;
  timeout: number;
}

/** Records the skills as sent, and returns the output. It is not called after the deadline. */
type Commit = () => Promise<string>;

export function addHook(program: Command): void {
  program
    .command("hook")
    .description("add the selected skills to a turn, as a hook of Claude Code, Codex or Gemini CLI")
    .addOption(new Option("--dir <path...>", "use local skills, with no server").conflicts("agent"))
    .addOption(
      prefixOption()
        .implies({ dir: ["."] })
        .conflicts("agent"),
    )
    .addOption(
      excludeOption()
        .implies({ dir: ["."] })
        .conflicts("agent"),
    )
    .option("--agent <agent>", "only this agent's skills, at its versions")
    .option(
      "--timeout <ms>",
      "let the turn go on without skills after this",
      wholeNumber,
      DEADLINE_MS,
    )
    .action(async (options) => {
      const inTime = Promise.race([respond(options), deadline(options.timeout)]);
      const output = await inTime.then((commit) => commit()).catch(giveUp);
      // After the deadline, a request or an open stdin would keep the turn waiting.
      process.stdout.write(output, () => process.exit(0));
    });
}

/** Claude Code discards the user's prompt when a hook exits with 2, as wrong usage does. */
export function handleHookUsageError(program: Command, error: Error): boolean {
  const [first] = program.args;
  const isOther = program.commands.some((command) => command.name() === first && first !== "hook");
  if (isOther || !process.argv.includes("hook")) return false;
  process.stdout.write(warningOutput(error.message));
  return true;
}

async function respond(options: HookOptions): Promise<Commit> {
  const input = readHookInput(await readStandardInput());
  const id = conversationId(input, options.dir);
  const saved = await readConversation(id);
  const answered = await answer(input, saved, () => sourceOf(options, id));
  return async () => contextOutput(input, await commitAnswer(id, saved, answered));
}

async function sourceOf(
  { dir, agent, timeout, prefix, exclude }: HookOptions,
  conversation: string | undefined,
): Promise<SkillSource> {
  const dueAt = WAITING_SHARE * Math.min(timeout, LONGEST_TIMER_MS);
  if (!dir) return fromServer({ agent, conversation, dueAt });
  const { fromFolders } = await import("./from-folders.ts");
  return fromFolders(dir, { prefix, exclude }, dueAt);
}

function deadline(ms: number): Promise<never> {
  const problem = new Problem("timeout", `There was no answer within ${ms} ms (--timeout).`);
  return new Promise((_, reject) => setTimeout(reject, Math.min(ms, LONGEST_TIMER_MS), problem));
}

function giveUp(error: Error): string {
  remark(`error: ${error.message}`);
  return warningOutput(error.message);
}
