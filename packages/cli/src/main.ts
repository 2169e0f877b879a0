#!/usr/bin/env node
// The `skillplane` command. Each folder holds a group of commands, and serve/ is the one place
// where the services are put together. Start at program.ts, which lists the commands.

import { isProblem, Problem } from "@skillplane/contracts";
import { mapStack } from "@skillplane/service-kit/source-maps";
import { CommanderError } from "commander";
import { handleHookUsageError } from "./hook/command.ts";
import { createProgram } from "./program.ts";
import { remark } from "./terminal/output.ts";

const WRONG_USAGE = 2;

// A reader such as `head` may close the pipe before all is written.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

// This runs just before Node prints the error and exits.
process.on("uncaughtExceptionMonitor", (error) => {
  if (error instanceof Error) error.stack = mapStack(error);
});

const program = createProgram();
try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    if (error.exitCode !== 0 && !handleHookUsageError(program, error)) {
      fail(new Problem("invalid_input", error.message.replace(/^error: /, "")), WRONG_USAGE);
    }
  } else {
    const problem = isProblem(error) ? error : new Problem("internal", describe(error));
    remark(`error: ${problem.message}`);
    fail(problem, 1);
  }
}

function fail(problem: Problem, exitCode: number): void {
  if (program.getOptionValue("json")) process.stdout.write(`${JSON.stringify(problem, null, 2)}\n`);
  process.exitCode = exitCode;
}

/** A system error's message is enough, but a bug needs its stack. */
function describe(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const isBug = error instanceof TypeError || error instanceof RangeError;
  return (isBug ? mapStack(error) : error.message) || error.name;
}
