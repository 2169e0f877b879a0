import type { Resource } from "@modelcontextprotocol/server";
import {
  DIRECTORY_MIME_TYPE,
  type Skill as SkillEntry,
  type SkillSource,
} from "@modelcontextprotocol/server/ext/skills";
import type { Client } from "@skillplane/client";
import { SKILL_MD } from "@skillplane/skill-format";
import { type ServedSkill, servedSkill } from "./served-skill.ts";
import { type Address, fileUri, parseUri } from "./uris.ts";
import { visibleVersions } from "./visible-versions.ts";

const MARKDOWN = "text/markdown";

export function skillSource(client: Client, agent: string | undefined): SkillSource {
  const visible = visibleVersions(client, agent);

  async function list(cursor?: string): Promise<{ skills: SkillEntry[]; nextCursor?: string }> {
    const { refs, nextCursor } = await visible.page(cursor);
    const served = await Promise.all(refs.map((ref) => servedSkill(client, ref)));
    return { skills: served.flatMap((skill) => skill?.entry ?? []), nextCursor };
  }

  async function find(uri: string): Promise<(ServedSkill & Address) | undefined> {
    const address = parseUri(uri);
    if (!address || !(await visible.includes(address.ref))) return undefined;
    const skill = await servedSkill(client, address.ref);
    return skill && { ...skill, ...address };
  }

  return {
    list: ({ cursor }) => list(cursor),

    listResources: async () =>
      (await list()).skills.map(({ uri, frontmatter: { name, description } }) => ({
        uri,
        name,
        description,
        mimeType: MARKDOWN,
      })),

    get: async (uri) => {
      const found = await find(uri);
      return found?.entry.uri === uri ? found.entry : undefined;
    },

    read: async (uri) => {
      const found = await find(uri);
      if (!found?.paths.includes(found.path)) return undefined;
      const { ref, path, skillMd } = found;
      const mimeType = mimeTypeOf(path);
      if (path === SKILL_MD) return { text: skillMd, mimeType };
      const { encoding, content } = await client.readSkillResource({ ref, path });
      return encoding === "utf-8"
        ? { text: content, mimeType }
        : { bytes: Buffer.from(content, "base64") };
    },

    readDirectory: async (uri) => {
      const found = await find(uri);
      const resources = found ? childrenOf(found, found.path) : [];
      return resources.length > 0 ? { resources } : undefined;
    },
  };
}

function childrenOf({ folder, paths }: ServedSkill, directory: string): Resource[] {
  const prefix = directory && `${directory}/`;
  const children = new Map<string, Resource>();
  for (const path of paths.filter((path) => path.startsWith(prefix))) {
    const [name = "", ...deeper] = path.slice(prefix.length).split("/");
    const mimeType = deeper.length > 0 ? DIRECTORY_MIME_TYPE : mimeTypeOf(name);
    children.set(name, { uri: fileUri(folder, prefix + name), name, mimeType });
  }
  return [...children.values()];
}

function mimeTypeOf(path: string): string | undefined {
  return /\.md$/i.test(path) ? MARKDOWN : undefined;
}
