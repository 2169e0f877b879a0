import { type ChildProcessWithoutNullStreams, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chown, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { freePort } from "./free-port.ts";
import { findProgram } from "./machine.js";
import { startReaper } from "./reaper.ts";
import type { Recipe, RunningServer } from "./recipe.ts";

const nobody = { uid: 65534, gid: 65534 };

export interface LocalServer extends RunningServer {
  /** The folder that holds its data. */
  data: string;
  /** Sends the signal, and resolves once the server is gone. Its data is kept. */
  end(signal: NodeJS.Signals): Promise<void>;
}

export async function startLocal(
  recipe: Recipe["local"],
  env: NodeJS.ProcessEnv = {},
): Promise<LocalServer> {
  const program = requireProgram(recipe.program);
  const user = recipe.refusesRoot && process.getuid?.() === 0 ? nobody : undefined;
  const home = await mkdtemp(join(tmpdir(), `skillplane-${recipe.program}-`));
  if (user) await chown(home, user.uid, user.gid);
  const data = join(home, "data");
  const options = { ...user, cwd: home, env: { ...process.env, ...env, LC_ALL: "C" } };
  const reaper = startReaper(recipe.stopSignal, home);
  let port: number;
  let running: { child: ChildProcessWithoutNullStreams; closed: Promise<unknown> } | undefined;

  async function initialise(): Promise<void> {
    if (!recipe.initialise) return;
    const { program, args } = recipe.initialise;
    await promisify(execFile)(requireProgram(program), args(data), options);
  }

  async function launch(): Promise<void> {
    const child = spawn(program, recipe.args(port, data), options);
    reaper.watch(child.pid);
    child.once("exit", () => reaper.watch(undefined));
    // "close" also waits for the server's own children, which share its output.
    running = { child, closed: once(child, "close") };
    await untilLogged(child, recipe.readyLine);
  }

  async function end(signal: NodeJS.Signals): Promise<void> {
    running?.child.kill(signal);
    await running?.closed;
  }

  async function stop(): Promise<void> {
    await end(recipe.stopSignal);
    await reaper.reap();
  }

  try {
    await initialise();
    port = await freePort();
    await launch();
  } catch (error) {
    await stop();
    throw error;
  }

  return {
    host: "127.0.0.1",
    port,
    data,
    end,
    kill: () => end("SIGKILL"),
    async restart({ wipe = false } = {}): Promise<void> {
      await end("SIGKILL");
      if (wipe) {
        await rm(data, { recursive: true, force: true });
        await initialise();
      }
      await launch();
    },
    stop,
  };
}

export function requireProgram(name: string): string {
  const path = findProgram(name);
  if (path) return path;
  throw new Error(
    `The tests need ${name}, which is not installed, and no Docker engine answers. ` +
      "Run `node infra/set-up-servers.js` to install the servers.",
  );
}

function untilLogged(child: ChildProcessWithoutNullStreams, line: RegExp): Promise<void> {
  return new Promise((resolve, reject) => {
    const streams = [child.stdout, child.stderr];
    let output = "";
    function collect(chunk: Buffer): void {
      output += chunk;
      if (!line.test(output)) return;
      for (const stream of streams) stream.off("data", collect).resume();
      resolve();
    }
    for (const stream of streams) stream.on("data", collect);
    child.once("close", () => reject(new Error(`${child.spawnfile} did not start:\n${output}`)));
  });
}
