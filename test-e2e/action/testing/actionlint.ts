import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { findProgram } from "@skillplane/test-servers";

/** The one on `PATH`, or else conda-forge's, which is installed into the cache folder once. */
export function findActionlint(): string {
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  const prefix = join(cache, "skillplane", "actionlint");
  const program = findProgram("actionlint") ?? join(prefix, "bin", "actionlint");
  if (existsSync(program)) return program;

  const micromamba = findProgram("micromamba");
  if (!micromamba) {
    throw new Error(
      "The tests need actionlint, or micromamba to install it. Install it with `brew install actionlint`, " +
        "or `go install github.com/rhysd/actionlint/cmd/actionlint@latest`.",
    );
  }
  execFileSync(micromamba, ["create", "--yes", "-p", prefix, "-c", "conda-forge", "actionlint"]);
  return program;
}
