import { allPages } from "@skillplane/client";
import { needsExamples, type Overlap } from "@skillplane/contracts";
import { compareNames, findOverlaps, rivalsByName } from "@skillplane/selector";
import { readRepository } from "../calibration/local/repository.ts";
import { allItems } from "../connection/all-items.ts";
import { connect } from "../connection/connect.ts";
import { scoringForOverlaps } from "../encoder/scoring.ts";
import { warn } from "../terminal/output.ts";
import type { TreeOptions } from "../transfer/tree-options.ts";

interface Summary {
  name: string;
  summary: string;
}

/** A skill without examples, with what it takes to write some. */
export interface Todo extends Summary {
  /** Its folder, for a local skill. */
  path?: string | undefined;
  /** The skills that compete with it, the closest first. */
  rivals: Summary[];
}

export async function todoOnServer(filter: { team?: string; source?: string }): Promise<Todo[]> {
  const client = connect();
  const lacking = await allItems(
    (paging) => client.listSkillsWithoutExamples({ ...filter, ...paging }),
    "skills",
  );
  if (lacking.length === 0) return [];
  const catalogue = await allItems((paging) => client.listSkills(paging), "skills");
  const pages = await allPages((cursor) => client.listOverlaps({ cursor, limit: 500 }));
  warn(...(pages[0]?.warnings ?? []));
  const overlaps = pages.flatMap((page) => page.overlaps);
  return withRivals(lacking, catalogue, overlaps);
}

export async function todoInFolder(dir: string, tree: TreeOptions): Promise<Todo[]> {
  const { skills, sources } = await readRepository(dir, tree);
  const lacking = skills.filter(needsExamples).sort(compareNames);
  if (lacking.length === 0) return [];
  const { vectors } = await scoringForOverlaps(skills);
  const todo = withRivals(lacking, skills, findOverlaps(skills, vectors));
  return todo.map((skill) => ({ ...skill, path: sources.get(skill.name) }));
}

function withRivals(lacking: Summary[], catalogue: Summary[], overlaps: Overlap[]): Todo[] {
  const byName = new Map(catalogue.map(({ name, summary }) => [name, { name, summary }]));
  const rivals = rivalsByName(overlaps);
  return lacking.map(({ name, summary }) => ({
    name,
    summary,
    rivals: rivals.get(name)?.flatMap((rival) => byName.get(rival) ?? []) ?? [],
  }));
}
