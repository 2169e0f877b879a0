import { Problem, shortList } from "@skillplane/contracts";

const FEW_SKILLS = 3;
const SMALL_SHARE = 1 / 5;

interface Pruning {
  source: string;
  /** How many active skills the source has. */
  total: number;
  leaving: string[];
  /** How many of those live on under another name. Only `archiveUpTo` counts them. */
  renamed?: number;
  archiveUpTo?: number;
}

/**
 * Refuses a sync that would archive many of a source's skills. That more often means a wrong or
 * partial folder than a real clean-up.
 */
export function checkArchiveLimit(pruning: Pruning): Problem | undefined {
  const { source, total, leaving, renamed = 0, archiveUpTo } = pruning;
  const { length } = leaving;
  const deleted = length - renamed;
  const isRoutine = deleted < total && (deleted <= FEW_SKILLS || deleted / total <= SMALL_SHARE);
  if (length === 0 || (archiveUpTo === undefined ? isRoutine : length <= archiveUpTo)) {
    return undefined;
  }

  const wouldArchive = leaving.toSorted();
  return new Problem(
    "limit_exceeded",
    `The source "${source}" would have ${length} of its ${total} skills archived: ` +
      `${shortList(wouldArchive)}. Check that the tree is whole. ` +
      `If they should go, pass --archive-up-to ${length} (in the API, archiveUpTo).`,
    { wouldArchive },
  );
}
