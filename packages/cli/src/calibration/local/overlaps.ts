import { findOverlaps, overlapsOf, SCORERS } from "@skillplane/selector";
import type { OverlapList } from "../reports/overlaps.ts";
import { readRepository, skillIn } from "./repository.ts";

export async function localOverlaps(dir: string, name: string | undefined): Promise<OverlapList> {
  const repository = await readRepository(dir);
  const { skills } = repository;
  const overlaps =
    name === undefined ? findOverlaps(skills) : overlapsOf(skillIn(repository, name), skills);
  return { overlaps, scorer: SCORERS.words };
}
