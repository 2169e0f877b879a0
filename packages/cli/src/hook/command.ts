import { limits, Problem } from "@skillplane/contracts";
import { type Command, Option } from "commander";
import { remark, wholeNumber } from "../terminal/output.ts";
import { readStandardInput } from "../terminal/standard-input.ts";
import { excludeOption, prefixOption, type TreeOptions } from "../transfer/tree-options.ts";
import { contextOf } from "./context.ts";
import { fromServer } from "./from-server.ts";
import { contextOutput, readHookInput, warningOutput } from "./protocol.ts";

const DEADLINE_MS = 5000;
/**
 * The share of the timeout that the encoder may use, counted from the start of the process. The
 * rest is a margin for a busy machine.
 */
const ENCODER_SHARE = 0.8;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** A UTF-16 unit takes at most three bytes. */
const MESSAGE_CHARACTERS = Math.floor(limits.selectionMessageBytes / 3);

interface HookOptions extends TreeOptions {
  dir?: string[];
  agent?: string;
  timeout: number;
}

export function addHook(program: Command): void {
  program
    .command("hook")
    .description("add the selected skills to a Claude Code turn, as a UserPromptSubmit hook")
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
      const output = await Promise.race([answer(options), deadline(options.timeout)]).catch(giveUp);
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

async function answer({ dir, agent, timeout, prefix, exclude }: HookOptions): Promise<string> {
  const dueAt = ENCODER_SHARE * Math.min(timeout, LONGEST_TIMER_MS);
  const input = readHookInput(await readStandardInput());
  const message = input.prompt.slice(0, MESSAGE_CHARACTERS).toWellFormed();
  const selection = dir
    ? await (await import("./from-folders.ts")).fromFolders(message, dir, dueAt, {
        prefix,
        exclude,
      })
    : await fromServer(message, input.session_id, agent);
  return contextOutput(contextOf(selection));
}

function deadline(ms: number): Promise<never> {
  const problem = new Problem("timeout", `There was no answer within ${ms} ms (--timeout).`);
  return new Promise((_, reject) => setTimeout(reject, Math.min(ms, LONGEST_TIMER_MS), problem));
}

function giveUp(error: Error): string {
  remark(`error: ${error.message}`);
  return warningOutput(error.message);
}
