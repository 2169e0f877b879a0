import {
  SkillCatalogError,
  type Skill as SkillEntry,
  skillEntry,
} from "@modelcontextprotocol/server/ext/skills";
import { type Client, isProblem } from "@skillplane/client";
import { SKILL_MD, strictSkillMd } from "@skillplane/skill-format";
import { fileUri, skillFolder } from "./uris.ts";

export interface ServedSkill {
  entry: SkillEntry;
  folder: string;
  skillMd: string;
  paths: string[];
}

/** A version as the extension shows it. Undefined if it is unknown, archived, purged or cannot be shown. */
export async function servedSkill(client: Client, ref: string): Promise<ServedSkill | undefined> {
  const skill = await client.getSkill({ ref }).catch((error: unknown) => {
    if (!isProblem(error, "not_found", "purged", "invalid_input")) throw error;
  });
  if (skill?.status !== "active") return undefined;

  const folder = skillFolder(skill.name, skill.version.number);
  const { content } = await client.readSkillResource({ ref: skill.ref, path: SKILL_MD });
  const manifest =
    (await accepted(folder, content)) ??
    (await accepted(folder, strictSkillMd(Buffer.from(content), skill.name).toString()));
  if (!manifest) return undefined;

  const others = skill.files
    .filter(({ path }) => path !== SKILL_MD)
    .map(({ path, digest, size }) => ({
      uri: fileUri(folder, path),
      digest: `sha256:${digest}`,
      size,
    }));
  const { entry, skillMd } = manifest;
  const own = entry.resources === "dynamic" ? [] : entry.resources;
  return {
    entry: { ...entry, resources: [...own, ...others] },
    folder,
    skillMd,
    paths: skill.files.map(({ path }) => path),
  };
}

/** Clients check a `SKILL.md` by the same rules, and drop a skill that breaks them. */
async function accepted(
  folder: string,
  skillMd: string,
): Promise<Pick<ServedSkill, "entry" | "skillMd"> | undefined> {
  try {
    return { entry: await skillEntry(folder, { [SKILL_MD]: skillMd }), skillMd };
  } catch (error) {
    if (error instanceof SkillCatalogError) return undefined;
    throw error;
  }
}
