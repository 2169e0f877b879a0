import { join } from "node:path";
import { MODEL_FILES } from "../model/identity.ts";
import { EncoderProblem, messageOf } from "../status.ts";
import { inspect } from "./inspect.ts";
import type { PullOptions } from "./pull-options.ts";

/**
 * Checks the pinned files in a folder against their digests, and fetches those that are missing or
 * damaged. Returns the names of those that this call fetched. Throws an `EncoderProblem`.
 */
export async function pullModel(options: PullOptions): Promise<string[]> {
  const { folder, hub, mayDownload = true, files = MODEL_FILES, signal } = options;
  try {
    const states = await Promise.all(files.map((file) => inspect(folder, file, signal)));
    const wanted = files.filter((_, index) => states[index] !== "whole");
    if (wanted.length === 0) return [];

    if (mayDownload && !hub.isOffline) {
      // Loaded late, since its HTTP client would slow the start of every command.
      const { downloadAll } = await import("./download.ts");
      return await downloadAll(wanted, options);
    }
    const damaged = files[states.indexOf("damaged")];
    if (damaged) {
      const path = join(folder, damaged.name);
      throw new EncoderProblem("bad-digest", `${path} does not match its SHA-256 digest`);
    }
    const lack = `${folder} has no ${wanted.map(({ name }) => name).join(" or ")}`;
    throw new EncoderProblem("missing", mayDownload ? `${lack}, and HF_HUB_OFFLINE is set` : lack);
  } catch (error) {
    if (error instanceof EncoderProblem) throw error;
    throw new EncoderProblem("missing", `${folder} cannot be used (${messageOf(error)})`);
  }
}
