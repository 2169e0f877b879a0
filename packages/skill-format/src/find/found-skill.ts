import { type GitOrigin, isProblem, type Naming, Problem } from "@skillplane/contracts";
import { isLeftOut } from "../files/paths.ts";
import { SKILL_MD, type SkillFile } from "../files/skill-file.ts";
import { systemReason } from "../system-errors.ts";
import { quote } from "../text.ts";
import type { Plugins } from "./plugins.ts";

interface Origin {
  /** Where the skill was found, for messages. */
  source: string;
  /** The name of its folder, for `readSkill`. */
  folder: string | undefined;
  /** Its folder within the tree or ZIP that was searched, with `/` between folders. */
  path?: string | undefined;
  /** The name of the plugin that it belongs to. */
  plugin?: string | undefined;
  /** Its folder also holds skills of their own, whose files it lacks. */
  isCollection?: boolean;
  /** Set by `withNames`, once the whole tree is known. */
  naming?: Naming | undefined;
}

export type FoundSkill = Origin &
  ({ files: SkillFile[]; origin?: GitOrigin } | { problem: Problem });

/** A folder with a `SKILL.md` that a search did not take for a skill. */
export interface Skipped {
  /** A `nested` one is kept as files of the skill that the user named. */
  reason: "fixture" | "nested" | "repeated";
  source: string;
  /** Its folder within the tree or ZIP. */
  path: string;
}

export type OnSkipped = (skipped: Skipped) => void;

export interface SearchOptions {
  onSkipped?: OnSkipped | undefined;
  /** Whether a folder is known to be a skill, although its path is that of a test fixture. */
  isKnownSkill?: ((source: string) => boolean) | undefined;
}

/** These hold other people's skills or old copies. Every other dot-folder is searched. */
const UNSEARCHED = new Set([".hg", ".svn", "site-packages", ".cache", ".Trash"]);

export function isSearched(path: string): boolean {
  return !isLeftOut(path) && !path.split("/").some((name) => UNSEARCHED.has(name));
}

/** Turns a failure into a value, so that one bad skill never stops the others. */
export async function attempt(
  origin: Origin,
  read: () => Promise<SkillFile[]>,
): Promise<FoundSkill> {
  try {
    return { ...origin, files: await read() };
  } catch (error) {
    return refused(origin, error);
  }
}

export function refused(origin: Origin, error: unknown): FoundSkill {
  if (isProblem(error)) return { ...origin, problem: error };
  const path = (error as NodeJS.ErrnoException).path ?? origin.source;
  const message = `Cannot read ${quote(path)}: ${systemReason(error)}. Check the path and its permissions.`;
  return { ...origin, problem: new Problem("invalid_input", message) };
}

export async function withPlugin(found: FoundSkill, plugins: Plugins): Promise<FoundSkill> {
  if ("problem" in found || found.path === undefined) return found;
  const plugin = await plugins.of(found.path, found.files);
  return plugin === undefined ? found : { ...found, plugin };
}

export function nothingFound(source: string, hint = ""): FoundSkill {
  const message = `There is no ${SKILL_MD} in ${quote(source)} or its folders. A skill is a folder that holds one.${hint}`;
  return { source, folder: undefined, problem: new Problem("invalid_skill", message) };
}
