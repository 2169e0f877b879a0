import { SKILLS_PER_READ, type SkillOwnership } from "@skillplane/contracts";
import { useQuery } from "@tanstack/react-query";
import { useOperation } from "../api/hooks.ts";

/** Long enough to gather the rows that a scroll brings into view. */
const BATCH_WINDOW_MS = 30;

interface Batch {
  viewKey: string | undefined;
  names: string[];
  skills: Promise<SkillOwnership[]>;
}

let openBatch: Batch | undefined;

/** A skill's team and source. All the rows that ask at about the same time share one request. */
export function useOwnership(name: string): SkillOwnership | undefined {
  const { call, key } = useOperation("identifySkills");
  const [viewKey] = key;

  function startBatch(): Batch {
    const names: string[] = [];
    const skills = new Promise((resolve) => setTimeout(resolve, BATCH_WINDOW_MS)).then(async () => {
      if (openBatch?.names === names) openBatch = undefined;
      return (await call({ names })).skills;
    });
    return { viewKey, names, skills };
  }

  async function read(): Promise<SkillOwnership | null> {
    if (!openBatch || openBatch.viewKey !== viewKey || openBatch.names.length === SKILLS_PER_READ) {
      openBatch = startBatch();
    }
    openBatch.names.push(name);
    return (await openBatch.skills).find((skill) => skill.name === name) ?? null;
  }

  // Rows that were scrolled past are soon dropped, since every refresh goes through the cache.
  return useQuery({ queryKey: [...key, name], queryFn: read, gcTime: 5000 }).data ?? undefined;
}
