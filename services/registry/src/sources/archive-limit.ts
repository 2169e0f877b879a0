import { Problem } from "@skillplane/contracts";

const FEW_SKILLS = 3;
const SMALL_SHARE = 1 / 5;
const NAMES_SHOWN = 10;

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
  const more = length > NAMES_SHOWN ? ` and ${length - NAMES_SHOWN} more` : "";
  return new Problem(
    "limit_exceeded",
    `The source "${source}" would have ${length} of its ${total} skills archived: ` +
      `${wouldArchive.slice(0, NAMES_SHOWN).join(", ")}${more}. Check that the tree is whole. ` +
      `If they should go, pass --archive-up-to ${length} (in the API, archiveUpTo).`,
    { wouldArchive },
  );
}
