import { stat } from "node:fs/promises";
import { constants, gunzipSync } from "node:zlib";
import type { Client } from "@skillplane/client";
import { type BackupCounts, formatBytes, Problem } from "@skillplane/contracts";
import type { Command } from "commander";
import { connect } from "../connection/connect.ts";
import { count, paragraphs, print } from "../terminal/output.ts";
import { checkOutputFile } from "../terminal/output-file.ts";
import { withProgress } from "../terminal/progress.ts";
import { writeAtomically } from "./write-atomically.ts";

interface Written extends BackupCounts {
  bytes: number;
  damaged: { tenant: string; digest: string }[];
}

export function addBackup(program: Command): void {
  program
    .command("backup")
    .description("save every tenant's data to one file, for `serve --restore`")
    .argument("<file>", "the archive to write")
    .action(async (file) => {
      await checkOutputFile(file, { kind: "a backup", recognises: startsLikeBackup });
      const written = await backUp(connect(), file);
      print({ file, ...written }, () => describe(file, written));
      if (written.damaged.length > 0) process.exitCode = 1;
    });
}

export function describeCounts({ events, blobs, payloads, rows }: BackupCounts): string {
  const first = [count(events, "event"), count(blobs, "blob"), count(payloads, "payload")];
  return `${first.join(", ")} and ${count(rows, "row")} of sessions, counts and reports`;
}

async function backUp(client: Client, file: string): Promise<Written> {
  if ((await stat(file).catch(() => undefined))?.isFile() === false) {
    throw new Problem("invalid_input", `${file} exists, and is not a file. Name a file to write.`);
  }
  return writeAtomically(file, (append) => copyPages(client, append));
}

function copyPages(client: Client, append: (bytes: Buffer) => void): Promise<Written> {
  return withProgress(async (show) => {
    const written: Written = { events: 0, blobs: 0, payloads: 0, rows: 0, bytes: 0, damaged: [] };
    let cursor: string | undefined;
    do {
      const page = await client.readBackup({ cursor });
      const bytes = Buffer.from(page.data, "base64");
      append(bytes);
      Object.assign(written, page.counts);
      written.bytes += bytes.length;
      written.damaged.push(...page.damaged);
      show(`Saved ${describeCounts(written)}`);
      cursor = page.nextCursor;
    } while (cursor);
    return written;
  });
}

function describe(file: string, written: Written): string {
  const { bytes, damaged } = written;
  return paragraphs(
    `Saved ${describeCounts(written)} to ${file} (${formatBytes(bytes)}).`,
    damaged.length > 0 &&
      `Left out ${count(damaged.length, "damaged blob")}. \`skillplane doctor\` says more.`,
  );
}

function startsLikeBackup(head: Buffer): boolean {
  try {
    const text = gunzipSync(head, { finishFlush: constants.Z_SYNC_FLUSH });
    return text.includes('"format":"skillplane-backup"');
  } catch {
    return false;
  }
}
