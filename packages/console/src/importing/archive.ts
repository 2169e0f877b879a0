import { formatBytes, limits, Problem } from "@skillplane/contracts";
import { zipSync } from "fflate";
import { fromEvent } from "file-selector";
import { toBase64 } from "../ui/files.ts";

export interface Upload {
  name: string;
  /** A ZIP, as base64. */
  archive: string;
}

interface Picked {
  file: File;
  path: string;
}

/** Reads what was dropped or chosen. A folder is zipped, so the server finds its skills. */
export async function readUpload(event: Event): Promise<Upload> {
  const files = (await fromEvent(event)) as (File & { relativePath?: string })[];
  const picked = files
    .map((file) => ({ file, path: (file.relativePath ?? file.name).replace(/^\.?\//, "") }))
    .filter(({ path }) => !path.split("/").includes(".git"));

  const [first] = picked;
  if (!first) throw new Problem("invalid_input", "There are no files in what you chose.");
  if (picked.reduce((sum, { file }) => sum + file.size, 0) > limits.uploadBytes) {
    const limit = formatBytes(limits.uploadBytes);
    throw new Problem(
      "limit_exceeded",
      `That is past the limit of ${limit} for one upload. Import it in parts, or with the CLI.`,
    );
  }

  const zips = picked.filter(({ path }) => /^[^/]+\.(zip|skill)$/i.test(path));
  if (zips.length > 0 && picked.length > 1) {
    throw new Problem("invalid_input", "Import one ZIP at a time.");
  }
  const archive = zips.length > 0 ? first.file : await zip(picked);
  return { name: first.path.replace(/\/.*/s, ""), archive: await toBase64(archive) };
}

async function zip(picked: Picked[]): Promise<Blob> {
  const entries = await Promise.all(
    picked.map(async ({ file, path }) => [path, new Uint8Array(await file.arrayBuffer())]),
  );
  return new Blob([zipSync(Object.fromEntries(entries), { level: 1 }) as Uint8Array<ArrayBuffer>]);
}
