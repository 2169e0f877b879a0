import { gunzipSync } from "node:zlib";
import { formatBytes, Problem } from "@skillplane/contracts";
import type { SkillFile } from "@skillplane/skill-format";

/** Gives a function that unzips files, and refuses once they would come to more than `limit` bytes. */
export function gunzipper(limit: number): (file: SkillFile) => SkillFile {
  let room = limit;
  return (file) => {
    const bytes = gunzipWithin(room, file);
    if (!bytes || bytes.length > room) {
      const detail = `The changed skills' files are past the limit of ${formatBytes(limit)} in one preview. Change fewer at once.`;
      throw new Problem("limit_exceeded", detail);
    }
    room -= bytes.length;
    return { ...file, bytes };
  };
}

function gunzipWithin(room: number, { path, bytes }: SkillFile): Buffer | undefined {
  try {
    // zlib takes no limit of zero.
    return gunzipSync(bytes, { maxOutputLength: Math.max(room, 1) });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") return undefined;
    throw new Problem("invalid_input", `${path} is not gzipped. Gzip it, or leave out \`gzip\`.`);
  }
}
