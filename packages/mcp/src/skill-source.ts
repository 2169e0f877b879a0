import type { Resource } from "@modelcontextprotocol/server";
import {
  DIRECTORY_MIME_TYPE,
  type Skill,
  type SkillSource,
} from "@modelcontextprotocol/server/ext/skills";
import type { Client } from "@skillplane/client";
import { CURRENT } from "@skillplane/contracts";
import { SKILL_MD } from "@skillplane/skill-format";
import { type ServedSkill, servedSkill } from "./served-skill.ts";
import { type Address, fileUri, parseUri } from "./uris.ts";

const PAGE_SIZE = 50;
const MARKDOWN = "text/markdown";

/** Lists each active skill at `current`. Any of its versions can be read by its URI. */
export function skillSource(client: Client): SkillSource {
  async function list(cursor?: string): Promise<{ skills: Skill[]; nextCursor?: string }> {
    const { skills, nextCursor } = await client.listSkills({ cursor, limit: PAGE_SIZE });
    const released = skills.filter(({ version }) => version.labels.includes(CURRENT));
    const served = await Promise.all(released.map(({ ref }) => servedSkill(client, ref)));
    return { skills: served.flatMap((skill) => skill?.entry ?? []), nextCursor };
  }

  async function find(uri: string): Promise<(ServedSkill & Address) | undefined> {
    const address = parseUri(uri);
    const skill = address && (await servedSkill(client, address.ref));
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
