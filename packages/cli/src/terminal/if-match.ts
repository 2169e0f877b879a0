import { Option } from "commander";

/** For a command that replaces something. `read` is the command that shows it. */
export function ifMatchOption(read: string): Option<"--if-match <etag>"> {
  return new Option("--if-match <etag>", `refuse if it changed since \`${read} --json\` gave this`);
}
