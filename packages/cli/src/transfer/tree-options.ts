import { isValidName, limits } from "@skillplane/contracts";
import { type Command, InvalidArgumentError, Option, type OptionValues } from "commander";
import { repeated } from "../terminal/output.ts";

/** Which of a tree's skills are read, and how they are named. */
export type TreeOptions = {
  prefix?: string | undefined;
  exclude?: string[] | undefined;
};

export function prefixOption(): Option<"--prefix <prefix>", undefined, undefined, string> {
  return new Option("--prefix <prefix>", "name each skill <prefix>-<name>").argParser(prefixOf);
}

export function excludeOption(): Option<"--exclude <glob>", undefined, undefined, string[]> {
  const description = "leave out the skills in these folders, as .gitignore would (repeatable)";
  return new Option("--exclude <glob>", description).argParser(withGlob);
}

/** Adds `--dir`, and the options that imply `--dir .` because they apply only to local skills. */
export function withLocalTree<Args extends unknown[], Inherited extends OptionValues>(
  command: Command<Args, Record<never, never>, Inherited>,
  serverOnly: string[] = [],
): Command<Args, TreeOptions & { dir?: string }, Inherited> {
  return command
    .addOption(new Option("--dir <path>", "use local skills, with no server").conflicts(serverOnly))
    .addOption(prefixOption().implies({ dir: "." }))
    .addOption(excludeOption().implies({ dir: "." }));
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
