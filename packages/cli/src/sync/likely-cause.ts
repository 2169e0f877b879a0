import { basename } from "node:path";
import { Problem } from "@skillplane/contracts";
import { findSkills, git, isSkillMd, SKILL_MD } from "@skillplane/skill-format";

/** Adds what looks wrong with the local folder to the server's refusal to archive so many skills. */
export async function withLikelyCause(refusal: Problem, folder: string): Promise<Problem> {
  const cause = (await skillAtRoot(folder)) ?? (await unfetchedSubmodules(folder));
  if (!cause) return refusal;
  return new Problem(refusal.code, `${cause}\n${refusal.message}`, refusal.extensions);
}

async function skillAtRoot(folder: string): Promise<string | undefined> {
  for await (const found of findSkills(folder)) {
    if (found.source !== folder || found.isCollection || "problem" in found) return undefined;
    return found.files.filter(({ path }) => isSkillMd(basename(path))).length > 1
      ? `The ${SKILL_MD} at the root of "${folder}" makes the whole tree one skill. Delete it, or move the other skills into skills/.`
      : `"${folder}" is one skill's folder. Give the folder that holds all of the source's skills.`;
  }
  return undefined;
}

async function unfetchedSubmodules(folder: string): Promise<string | undefined> {
  const status = await git(folder, "submodule", "status", "--recursive", "--", ".").catch(() => "");
  const paths = [...status.matchAll(/^-\w+ (.+)$/gm)].map(([, path]) => path);
  if (paths.length === 0) return undefined;
  return `A submodule is not fetched: ${paths.join(", ")}. Run \`git submodule update --init --recursive\`.`;
}
