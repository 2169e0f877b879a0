import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { warn } from "../terminal/output.ts";
import { afterChange, type Conversation } from "./conversation.ts";
import { changesIn, FORGETS_ALL } from "./transcript-records.ts";

const NEWLINE = 0x0a;
/** Far more than a model's context holds, and little enough to read well within a turn's timeout. */
const MOST_BYTES = 32 * 1024 * 1024;

/**
 * Applies what the client has written to its transcript since the hook last read it. That shows
 * what no event tells: a skill that the client loaded itself, or a compaction with no hook on it.
 */
export async function catchUp(
  before: Conversation,
  path: string | null | undefined,
): Promise<Conversation> {
  // A client writes no transcript before the first prompt, and can be told to write none.
  const stats = path ? await stat(path).catch(() => undefined) : undefined;
  if (!path || !stats?.isFile()) return before;

  const { transcript } = before;
  let bytes = transcript?.path === path && transcript.bytes <= stats.size ? transcript.bytes : 0;
  let state = before;
  if (stats.size - bytes > MOST_BYTES) {
    bytes = stats.size - MOST_BYTES;
    state = afterChange(state, FORGETS_ALL);
  }
  try {
    for await (const line of wholeLines(path, bytes)) {
      state = changesIn(line.toString()).reduce(afterChange, state);
      bytes += line.length;
    }
  } catch (error) {
    warn(`The client's transcript could not be read. ${(error as Error).message}`);
  }
  return { ...state, transcript: { path, bytes } };
}

/** Each with its line break. A last line that is still being written is left for the next time. */
async function* wholeLines(path: string, start: number): AsyncIterable<Buffer> {
  let pieces: Buffer[] = [];
  for await (const chunk of createReadStream(path, { start, highWaterMark: 1024 * 1024 })) {
    let rest: Buffer = chunk;
    for (let end = rest.indexOf(NEWLINE); end !== -1; end = rest.indexOf(NEWLINE)) {
      yield Buffer.concat([...pieces, rest.subarray(0, end + 1)]);
      pieces = [];
      rest = rest.subarray(end + 1);
    }
    pieces.push(rest);
  }
}
