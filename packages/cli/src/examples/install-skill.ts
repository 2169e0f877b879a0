import { lstat, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Problem } from "@skillplane/contracts";
import { ignoreMissing, SKILL_MD, systemReason } from "@skillplane/skill-format";
import { claudeLink, isLinkTaken, makeLink, setAside, skillFolder } from "../install/folders.ts";
import { remark } from "../terminal/output.ts";

/**
 * It is not a built-in skill, which would compete for every tenant's messages. The build copies
 * its folder next to the bundle.
 */
const NAME = "write-skill-examples";
const SHIPPED = new URL(`./${NAME}/${SKILL_MD}`, import.meta.url);

/** Puts the skill where `skillplane install` puts a server's skills. */
export async function installSkill(
  root: string,
  force: boolean,
): Promise<{ name: string; path: string }> {
  const text = await readFile(SHIPPED, "utf8");
  const folder = skillFolder(root, NAME);
  const link = claudeLink(root, NAME);
  const file = join(folder, SKILL_MD);
  try {
    const isCurrent = (await readFile(file, "utf8").catch(ignoreMissing)) === text;
    const inTheWay: string[] = [];
    if (!isCurrent && (await lstat(file).catch(ignoreMissing))) inTheWay.push(file);
    if (await isLinkTaken(link, folder)) inTheWay.push(link);
    if (inTheWay.length > 0 && !force) {
      const detail = `${inTheWay[0]} is in the way, and differs from this release's. Replace it with --force.`;
      throw new Problem("invalid_input", detail);
    }
    if (inTheWay.length > 0) remark(`Moved your files to ${await setAside(root, inTheWay)}`);

    await mkdir(folder, { recursive: true });
    if (!isCurrent) await writeFile(file, text, { flag: "wx" });
    await makeLink(link, folder);
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw new Problem("invalid_input", `Cannot write ${folder}: ${systemReason(error)}.`);
  }
  return { name: NAME, path: folder };
}
