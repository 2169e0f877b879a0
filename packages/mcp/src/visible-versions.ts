import type { Client } from "@skillplane/client";
import { CURRENT, SHARED_GLOSSARY } from "@skillplane/contracts";

const PAGE_SIZE = 50;

/** The versions that one connection is shown, by their exact references. */
interface VisibleVersions {
  page(cursor: string | undefined): Promise<{ refs: string[]; nextCursor?: string }>;
  includes(ref: string): Promise<boolean>;
}

export function visibleVersions(client: Client, agent: string | undefined): VisibleVersions {
  return agent === undefined ? tenantVersions(client) : agentVersions(client, agent);
}

/** Lists each skill's `current` version, but serves any, so that a URI still works after an edit. */
function tenantVersions(client: Client): VisibleVersions {
  return {
    page: async (cursor) => {
      const { skills, nextCursor } = await client.listSkills({ cursor, limit: PAGE_SIZE });
      const released = skills.filter(
        ({ name, version }) => version.labels.includes(CURRENT) && name !== SHARED_GLOSSARY,
      );
      return { refs: released.map(({ ref }) => ref), nextCursor };
    },
    includes: async () => true,
  };
}

function agentVersions(client: Client, agent: string): VisibleVersions {
  async function allRefs(): Promise<string[]> {
    const { skills } = await client.getAgent({ agent });
    return skills.flatMap(({ resolved }) => resolved ?? []).sort();
  }

  return {
    page: async (cursor = "") => {
      const following = (await allRefs()).filter((ref) => ref > cursor);
      const refs = following.slice(0, PAGE_SIZE);
      return { refs, nextCursor: following.length > PAGE_SIZE ? refs.at(-1) : undefined };
    },
    includes: async (ref) => (await allRefs()).includes(ref),
  };
}
