import { isValidName, limits } from "@skillplane/contracts";
import { InvalidArgumentError, Option } from "commander";
import { repeated } from "../terminal/output.ts";

/** Which of a tree's skills are read, and how they are named. */
export interface TreeOptions {
  prefix?: string | undefined;
  exclude?: string[] | undefined;
}

export const LOCAL_DIR = ["--dir <path>", "use local skills, with no server"] as const;

export function prefixOption(): Option<"--prefix <prefix>", undefined, undefined, string> {
  return new Option("--prefix <prefix>", "name each skill <prefix>-<name>").argParser(prefixOf);
}

export function excludeOption(): Option<"--exclude <glob>", undefined, undefined, string[]> {
  const description = "leave out the skills in these folders, as .gitignore would (repeatable)";
  return new Option("--exclude <glob>", description).argParser(withGlob);
}

/** Makes an option imply `--dir .`, since it applies only to local skills and not to a server. */
export function forLocalTree<Given extends { implies(values: { dir: string }): unknown }>(
  option: Given,
): Given {
  option.implies({ dir: "." });
  return option;
}

function prefixOf(written: string): string {
  // The hyphen is added anyway.
  const prefix = written.replace(/-$/, "");
  if (isValidName(`${prefix}-a`)) return prefix;
  throw new InvalidArgumentError(
    `It must be up to ${limits.nameCharacters - 2} lower-case letters, digits and single inner hyphens.`,
  );
}

/** `earlier` is false after `--no-exclude`. */
function withGlob(glob: string, earlier: string[] | false | undefined): string[] {
  if (glob.trim() === "") throw new InvalidArgumentError("It must not be empty.");
  return repeated(glob, earlier || []);
}
