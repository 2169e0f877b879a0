import {
  type Input,
  isProblem,
  type Operations,
  type Problem,
  type SyncedSkill,
} from "@skillplane/contracts";

export type PruneInput = Input<Operations["pruneSource"]>;

export interface Leaving {
  /** One for each skill that the tree no longer holds. */
  rows: SyncedSkill[];
  /** The refusal to archive so many, and how many they are. */
  pastLimit?: { refusal: Problem; wouldArchive: number };
}

/** A dry run of the archiving. Past the limit it asks again, to learn what else would stop it. */
export async function checkLeaving(
  prune: (input: Pick<PruneInput, "archiveUpTo">) => Promise<SyncedSkill[]>,
): Promise<Leaving> {
  try {
    return { rows: await prune({}) };
  } catch (error) {
    if (!isProblem(error) || !Array.isArray(error.extensions.wouldArchive)) throw error;
    const wouldArchive = error.extensions.wouldArchive.length;
    const rows = await prune({ archiveUpTo: wouldArchive });
    return { rows, pastLimit: { refusal: error, wouldArchive } };
  }
}
