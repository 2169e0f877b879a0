import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { Problem, parseJson } from "@skillplane/contracts";
import { z } from "zod";

const MODULES = "node_modules";

const manifest = z.object({
  skillplane: z.object({ skills: z.union([z.string(), z.array(z.string())]) }),
});

/** The modules that packages in `./node_modules` name in their `skillplane.skills` field. */
export async function installedProviders(): Promise<string[]> {
  const providers: string[] = [];
  for (const folder of await packagesIn(MODULES)) {
    const declared = await readFile(join(folder, "package.json"))
      .then((bytes) => manifest.parse(parseJson(bytes)).skillplane.skills)
      .catch(() => []);
    providers.push(...[declared].flat().map((path) => join(folder, path)));
  }
  if (providers.length > 0) return providers;
  throw new Problem(
    "not_found",
    `No package in ./${MODULES} names a module in the skillplane.skills field of its package.json.`,
  );
}

async function packagesIn(folder: string): Promise<string[]> {
  const names = (await readdir(folder).catch(() => [])).sort();
  const packages = await Promise.all(
    names.map((name) =>
      name.startsWith("@") ? packagesIn(join(folder, name)) : join(folder, name),
    ),
  );
  return packages.flat();
}
