import { execFileSync, spawn } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { encoderSettings, REPOSITORY, REVISION } from "@skillplane/encoder";

const PACKAGES = ["semantic-router>=1.1,<2", "sentence-transformers>=5"];
const SCRIPT = fileURLToPath(new URL("semantic_router_peer.py", import.meta.url));

export interface Route {
  name: string;
  text: string;
  /** Given for all routes or for none. Without them, the peer encodes the texts. */
  vector?: number[];
}

export interface Choice {
  name: string;
  confidence: number;
  /** Measured within its own process. */
  ms: number;
}

export type Router = ReturnType<typeof startRouter>;

export function startRouter() {
  const child = spawn(python(), [SCRIPT, REPOSITORY, REVISION], {
    env: { ...process.env, HF_HUB_DISABLE_TELEMETRY: "1", HF_HUB_DISABLE_PROGRESS_BARS: "1" },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  // The end of its output reports a peer that has failed.
  child.stdin.on("error", () => {});

  async function ask(request: object) {
    child.stdin.write(`${JSON.stringify(request)}\n`);
    const { value, done } = await lines.next();
    if (done) throw new Error("semantic-router has ended. Its error is above.");
    return JSON.parse(value);
  }

  return {
    setRoutes: (routes: Route[]): Promise<void> => ask({ routes }),
    route: (message: string): Promise<Choice> => ask({ message }),
    stop: () => child.kill(),
  };
}

/** `BENCH_PYTHON`, or else a virtual environment that is made once in the user's cache folder. */
function python(): string {
  if (process.env.BENCH_PYTHON) return process.env.BENCH_PYTHON;
  const venv = join(encoderSettings(process.env).cacheFolder, "bench-venv");
  const [program, mark] = [join(venv, "bin", "python"), join(venv, "installed")];
  if (!existsSync(mark)) {
    console.log(`Installing semantic-router into ${venv}`);
    execFileSync("python3", ["-m", "venv", venv], { stdio: "inherit" });
    execFileSync(program, ["-m", "pip", "install", "--quiet", ...PACKAGES], { stdio: "inherit" });
    writeFileSync(mark, PACKAGES.join("\n"));
  }
  return program;
}
