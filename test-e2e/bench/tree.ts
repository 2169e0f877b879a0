import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { skillMd } from "../support/files.ts";
import type { Tenant } from "../support/tenant.ts";
import { makeSkills } from "./catalogue.ts";

/** Runs the work on a temporary folder of generated skills. */
export async function withTree<T>(size: number, work: (root: string) => Promise<T>): Promise<T> {
  const root = await mkdtemp(join(tmpdir(), "skillplane-bench-"));
  try {
    for (const { name, description, content } of makeSkills(size)) {
      await mkdir(join(root, name));
      const text = skillMd(name, JSON.stringify(description), "", content);
      await writeFile(join(root, name, "SKILL.md"), text);
    }
    return await work(root);
  } finally {
    await rm(root, { recursive: true, force: true });
  }
}

/** Gives a tenant this many generated skills. */
export async function fill(tenant: Tenant, size: number): Promise<void> {
  const { code, stdout, stderr } = await withTree(size, (root) => tenant.cli(["import", root]));
  if (code !== 0) throw new Error(`The import failed:\n${stderr}${stdout.slice(-2000)}`);
}
