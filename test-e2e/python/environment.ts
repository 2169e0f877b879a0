import { execFile } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Env } from "../support/processes.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PACKAGE = join(ROOT, "packages/client-python");
export const SOURCE = join(PACKAGE, "src");
export const PINS = join(PACKAGE, "requirements-dev.txt");

const IS_WINDOWS = process.platform === "win32";
const SYSTEM_PYTHON = IS_WINDOWS ? "python" : "python3";
const TOOLS = join(ROOT, ".venv");

/** Runs a Python program, and gives its stdout. A failure holds all that it printed. */
export type Python = (
  args: string[],
  options?: { cwd?: string; env?: Env; input?: string },
) => Promise<string>;

function interpreter(program: string): Python {
  return async (args, { cwd = ROOT, env, input } = {}) => {
    const running = promisify(execFile)(program, args, {
      cwd,
      env: { ...process.env, PYTHONPATH: undefined, ...env },
      maxBuffer: Number.POSITIVE_INFINITY,
    });
    running.child.stdin?.end(input);
    const { stdout } = await running.catch((error) => {
      throw new Error(`${error.message}\n${error.stdout}`);
    });
    return stdout;
  };
}

const system = interpreter(SYSTEM_PYTHON);

const programIn = (folder: string) => join(folder, IS_WINDOWS ? "Scripts/python" : "bin/python");

/** An empty virtual environment. It borrows the machine's pip, since Debian's Python cannot add one. */
export async function createEnvironment(folder: string) {
  await system(["-c", "import sys; sys.exit(sys.version_info < (3, 11))"]).catch(() => {
    throw new Error(`The Python checks need Python 3.11+ with pip, as ${SYSTEM_PYTHON} on PATH.`);
  });
  await system(["-m", "venv", "--clear", "--without-pip", folder]);
  return {
    python: interpreter(programIn(folder)),
    pip: (...args: string[]) =>
      system(["-m", "pip", "--python", programIn(folder), "--disable-pip-version-check", ...args]),
  };
}

/** The Python in `.venv`, which has the pinned tools. It is made again when the pins change. */
export async function pythonWithTools(): Promise<Python> {
  const pins = readFileSync(PINS, "utf8");
  const installed = join(TOOLS, "installed-pins.txt");
  if (!existsSync(installed) || readFileSync(installed, "utf8") !== pins) {
    const { pip } = await createEnvironment(TOOLS);
    // Compiling every module of the frameworks takes longer than importing the few that are used.
    await pip("install", "--no-compile", "--requirement", PINS);
    writeFileSync(installed, pins);
  }
  return interpreter(programIn(TOOLS));
}

/** Writes the client's generated files into a folder, from a server's OpenAPI document. */
export async function generateTypes(python: Python, url: string, folder: string) {
  const document = await fetch(`${url}/api/v1/openapi.json`);
  await python([join(PACKAGE, "scripts/generate.py"), folder], { input: await document.text() });
}
