import { existsSync, realpathSync } from "node:fs";
import { basename, delimiter, join } from "node:path";

const NAME = "skillplane";

/** The words that start this program from another: its name, unless a shell would not find it. */
export function thisProgram(): [string, ...string[]] {
  const script = realpathSync(process.argv[1] ?? "");
  const found = (process.env.PATH ?? "")
    .split(delimiter)
    // `npx` and `npm run` add such folders for their own child alone.
    .filter((folder) => basename(folder) !== ".bin")
    .map((folder) => join(folder, NAME))
    .find((path) => existsSync(path));
  return found && realpathSync(found) === script ? [NAME] : [process.execPath, script];
}
