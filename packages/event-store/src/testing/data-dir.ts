import { existsSync } from "node:fs";
import { cp, mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../package.json" with { type: "json" };
import { startEngine } from "../embedded/engine.ts";

const cache = fileURLToPath(new URL("../../../../node_modules/.cache/skillplane", import.meta.url));
const template = join(cache, `pglite-${manifest.dependencies["@electric-sql/pglite"]}`);

/**
 * Makes a temporary data folder with a copy of an empty database, which spares `openStore` the
 * seconds of a first start. The caller removes it.
 */
export async function createDataDir(at?: string): Promise<string> {
  if (!existsSync(template)) await buildTemplate();
  const dataDir = at ?? (await mkdtemp(join(tmpdir(), "skillplane-data-")));
  await cp(template, join(dataDir, "postgres"), { recursive: true });
  return dataDir;
}

async function buildTemplate(): Promise<void> {
  await mkdir(cache, { recursive: true });
  const draft = await mkdtemp(join(cache, "draft-"));
  try {
    const engine = await startEngine(join(draft, "postgres"));
    await engine.close();
    await rename(join(draft, "postgres"), template);
  } catch (error) {
    // Another test process may have finished first.
    if (!existsSync(template)) throw error;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
