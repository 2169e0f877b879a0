import { isUtf8 } from "node:buffer";
import type { Client } from "@skillplane/client";
import {
  isJsonObject,
  type SkillInfo,
  type SkillWithContent,
  splitTools,
} from "@skillplane/contracts";
import { skillIds } from "./ids.ts";
import { category, RESOURCE_FOLDER } from "./skill-input.ts";

interface Resource {
  path: string;
  content: string;
}

/** One version in full, as every route but the list shows a skill. */
export async function showSkill(client: Client, ref: string): Promise<object> {
  const skill = await client.getSkill({ ref });
  const ids = await skillIds(client, [skill.name]);
  return skillOf(skill, ids.get(skill.name), await readResources(client, skill));
}

export function skillOf(
  skill: SkillWithContent,
  id: string | undefined,
  resources: Resource[] = [],
): object {
  return {
    skill_id: id,
    name: skill.name,
    description: skill.description,
    summary: skill.summary,
    content: skill.content,
    owner: skill.owner ?? skill.version.author,
    category: categoryOf(skill),
    tags: skill.tags,
    depends_on: skill.dependsOn,
    skill_metadata: metadataOf(skill, resources),
    allowed_tools: joinTools(skill.allowedTools),
    status: skill.status,
    version: skill.version.number,
    created_at: skill.createdAt,
    updated_at: skill.updatedAt,
  };
}

export function categoryOf(skill: { category: string | null }): string {
  return category.catch("custom").parse(skill.category);
}

/** The files that CALIBER would hold in a skill's metadata, which has no place for binaries. */
export async function readResources(client: Client, skill: SkillInfo): Promise<Resource[]> {
  if (!skill.files.some(({ path }) => RESOURCE_FOLDER.test(path))) return [];
  const { files } = await client.exportSkill({ ref: skill.ref });
  return files.flatMap(({ path, data }) => {
    const bytes = Buffer.from(data, "base64");
    const isText = isUtf8(bytes) && !bytes.includes(0);
    return isText && RESOURCE_FOLDER.test(path) ? { path, content: bytes.toString() } : [];
  });
}

function metadataOf({ metadata = {}, triggers }: SkillInfo, resources: Resource[]): object {
  const { examples, counterExamples } = triggers;
  const shown = { ...metadata };
  if (metadata.test_triggers || examples.length + counterExamples.length > 0) {
    const lists = { should_trigger: examples, should_not_trigger: counterExamples };
    shown.test_triggers = merged(metadata.test_triggers, lists);
  }
  if (resources.length > 0) shown.openai_package = merged(metadata.openai_package, { resources });
  return shown;
}

function merged(stored: unknown, added: object): object {
  return isJsonObject(stored) ? { ...stored, ...added } : added;
}

function joinTools(tools: string[]): string | null {
  const spaced = tools.join(" ");
  return (splitTools(spaced).length > tools.length ? tools.join(", ") : spaced) || null;
}
