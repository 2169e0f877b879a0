import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { isDeepStrictEqual } from "node:util";
import { createGunzip } from "node:zlib";
import { Problem } from "@skillplane/contracts";
import { upgrade } from "@skillplane/service-kit";
import split from "split2";
import { ZodError } from "zod";
import { countedAs, type Entry, FORMAT_VERSION, header, line, noCounts } from "./format.ts";

const MiB = 1024 * 1024;
/** Well past the largest blob in base64, and the largest payload as a JSON string. */
const LINE_CHARACTERS = 128 * MiB;
const BATCH_CHARACTERS = 4 * MiB;
const BATCH_ENTRIES = 2000;

/** Yields a backup's entries in batches. It throws if the file is damaged or cut short. */
export async function* readBackup(file: string): AsyncGenerator<Entry[]> {
  const counts = noCounts();
  let stage: "header" | "entries" | "ended" = "header";
  let batch: Entry[] = [];
  let characters = 0;

  try {
    for await (const text of linesOf(file)) {
      if (stage === "header") {
        checkVersion(file, header.parse(JSON.parse(text)).version);
        stage = "entries";
        continue;
      }
      if (stage === "ended") throw new Error("it goes on after its end");
      const entry = line.parse(JSON.parse(text));
      if (entry.kind === "end") {
        const { kind, ...stated } = entry;
        if (!isDeepStrictEqual(stated, counts)) throw new Error("some of its entries are missing");
        stage = "ended";
        continue;
      }

      if (entry.kind === "event") checkReadable(file, entry);
      counts[countedAs[entry.kind]]++;
      batch.push(entry);
      characters += text.length;
      if (batch.length < BATCH_ENTRIES && characters < BATCH_CHARACTERS) continue;
      yield batch;
      batch = [];
      characters = 0;
    }
    if (stage !== "ended") throw new Error("it stops before its end");
  } catch (error) {
    throw refusalFor(file, error as NodeJS.ErrnoException, stage !== "header");
  }
  yield batch;
}

function linesOf(file: string): AsyncIterable<string> {
  // Large chunks, since the splitter looks at a long line again with each one.
  const gunzip = createGunzip({ chunkSize: MiB });
  const lines = split({ maxLength: LINE_CHARACTERS, readableHighWaterMark: 1 });
  // An error also destroys `lines`, and so reaches whoever reads them.
  return pipeline(createReadStream(file, { highWaterMark: MiB }), gunzip, lines, () => {});
}

function checkVersion(file: string, version: number): void {
  if (version > FORMAT_VERSION) throw fromNewerRelease(file, `is in format ${version}`);
}

function checkReadable(file: string, event: Extract<Entry, { kind: "event" }>): void {
  try {
    upgrade(event);
  } catch {
    throw fromNewerRelease(file, `holds ${event.type} in schema version ${event.schemaVersion}`);
  }
}

export function fromNewerRelease(file: string, evidence: string): Problem {
  return new Problem(
    "invalid_input",
    `${file} ${evidence}, so a newer release of Skillplane made it. Upgrade to restore it.`,
  );
}

function refusalFor(file: string, error: NodeJS.ErrnoException, hasHeader: boolean): Error {
  if (error instanceof Problem || error.syscall) return error;
  const isUnreadable = error instanceof SyntaxError || error instanceof ZodError;
  if (!hasHeader && (isUnreadable || error.message === "incorrect header check")) {
    return new Problem("invalid_input", `${file} is not a file that \`skillplane backup\` wrote.`);
  }
  // A parser's own message would quote the line, which may be an end user's text.
  const cause = isUnreadable ? "a line cannot be read" : error.message;
  return new Problem(
    "invalid_input",
    `${file} is cut short or damaged: ${cause}. Use another copy.`,
  );
}
