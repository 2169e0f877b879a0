import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { freePort } from "@skillplane/test-servers";

export const BIN = fileURLToPath(new URL("../../dist/skillplane.js", import.meta.url));

export type Env = Record<string, string | undefined>;

/** A developer's own settings must not reach the programs under test. */
const OWN_SETTING = /^(SKILLPLANE_|OTEL_|NATS_|REDIS_|(DATABASE|EVENTSTORE)_URL$)/;
const inherited = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !OWN_SETTING.test(name))),
  // Node parses every root certificate at each start if this is set. The programs reach only loopback.
  NODE_EXTRA_CA_CERTS: undefined,
};

/** No load balancer has to notice that a test's gateway is stopping. */
const NO_DRAIN = { SKILLPLANE_DRAIN_SECONDS: "0" };

/** A test that needs the real model sets this to `await modelFolder()`. */
const NO_ENCODER = { SKILLPLANE_ENCODER: "off" };

export interface RunOptions {
  env?: Env;
  cwd?: string;
  input?: string;
  /** Another copy of the built command. */
  bin?: string;
}

/** Starts the built `skillplane` command. */
export function launch(args: string[], { env, cwd, input, bin = BIN }: RunOptions = {}) {
  const child = spawn(process.execPath, [bin, ...args], {
    env: { ...inherited, ...NO_DRAIN, ...NO_ENCODER, ...env },
    cwd,
  });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  child.stdin.end(input);
  const finished = once(child, "close").then(([code]) => ({
    code: code as number | null,
    ...output,
    get json() {
      return JSON.parse(output.stdout);
    },
  }));
  return { child, output, finished };
}

export const run = (args: string[], options?: RunOptions) => launch(args, options).finished;

export type Server = Awaited<ReturnType<typeof startServer>>;

/** Runs `skillplane serve`, and resolves once it is ready. */
export async function startServer(args: string[], env: Env, wantedPort?: number) {
  const port = wantedPort ?? (await freePort());
  return untilReady(launch(["serve", "--port", String(port), ...args], { env }), port);
}

export async function untilReady(
  { child, output, finished }: ReturnType<typeof launch>,
  port: number,
) {
  const url = `http://127.0.0.1:${port}`;
  const isReady = () =>
    fetch(`${url}/readyz`).then(
      (response) => response.ok,
      () => false,
    );
  while (!(await isReady())) {
    if (child.exitCode !== null || child.signalCode !== null) {
      throw new Error(`The server ended:\n${output.stderr}`);
    }
    await sleep(50);
  }

  const end = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return finished;
  };
  return { url, port, child, output, stop: () => end("SIGTERM"), kill: () => end("SIGKILL") };
}
