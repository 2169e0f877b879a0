import { findOverlaps, overlapsOf } from "@skillplane/selector";
import { scoringForOverlaps } from "../../encoder/scoring.ts";
import type { TreeOptions } from "../../transfer/tree-options.ts";
import type { OverlapList } from "../reports/overlaps.ts";
import { readRepository, skillIn } from "./repository.ts";

export async function localOverlaps(
  dir: string,
  name: string | undefined,
  tree: TreeOptions,
): Promise<OverlapList> {
  const repository = await readRepository(dir, tree);
  const { skills } = repository;
  const skill = name === undefined ? undefined : skillIn(repository, name);
  const { vectors, scorer } = await scoringForOverlaps(skills);
  const overlaps = skill ? overlapsOf(skill, skills, vectors) : findOverlaps(skills, vectors);
  return { overlaps, scorer };
}
