import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { encoderSettings } from "@skillplane/encoder";

/** The releases that the tests and docs/clients.md speak of. */
const RELEASES = {
  "claude-code": { name: "@anthropic-ai/claude-code", version: "2.1.358", program: "claude" },
  codex: { name: "@openai/codex", version: "0.177.4", program: "codex" },
  gemini: { name: "@google/gemini-cli", version: "0.72.0", program: "gemini" },
};

export type CodingAgent = keyof typeof RELEASES;

/** A first install downloads hundreds of megabytes. Give this to the `beforeAll` that waits for it. */
export const INSTALL_TIMEOUT_MS = 600_000;

/**
 * The path of a coding agent's program. It is installed from npm into the user's cache folder
 * once, since the three are too large to be dependencies of every checkout.
 */
export async function installCodingAgent(agent: CodingAgent): Promise<string> {
  const { version, program } = RELEASES[agent];
  const { cacheFolder } = encoderSettings(process.env);
  const folder = join(cacheFolder, "coding-agents", `${agent}-${version}`);
  if (!existsSync(folder)) await installInto(folder, RELEASES[agent]);
  return join(folder, "node_modules", ".bin", program);
}

/** The folder appears only when its program has run, so an interrupted install is never used. */
async function installInto(
  folder: string,
  { name, version, program }: (typeof RELEASES)[CodingAgent],
): Promise<void> {
  await mkdir(dirname(folder), { recursive: true });
  const draft = await mkdtemp(`${folder}.partial-`);
  const run = promisify(execFile);
  try {
    // Claude Code's own script puts its binary in place. No dependency's script is needed.
    const manifest = { dependencies: { [name]: version }, allowScripts: { [name]: true } };
    await writeFile(join(draft, "package.json"), JSON.stringify(manifest));
    const npm = (...args: string[]) => run("npm", [...args, "--prefix", draft], { cwd: draft });
    await npm("install", "--ignore-scripts", "--no-audit", "--no-fund");
    await npm("rebuild", name, "--ignore-scripts=false");

    // npm passes over an optional dependency that fails to download, and the binaries are such.
    const env = { PATH: process.env.PATH, HOME: draft };
    await run(join(draft, "node_modules", ".bin", program), ["--version"], { env });

    await rename(draft, folder).catch((error: unknown) => {
      const anotherTestWasFirst = existsSync(folder);
      if (!anotherTestWasFirst) throw error;
    });
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
