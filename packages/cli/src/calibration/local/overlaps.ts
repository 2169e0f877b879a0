import type { Overlap } from "@skillplane/contracts";
import { findOverlaps, overlapsOf } from "@skillplane/selector";
import { readRepository, skillIn } from "./repository.ts";

export async function localOverlaps(dir: string, name: string | undefined): Promise<Overlap[]> {
  const repository = await readRepository(dir);
  const { skills } = repository;
  return name === undefined ? findOverlaps(skills) : overlapsOf(skillIn(repository, name), skills);
}
