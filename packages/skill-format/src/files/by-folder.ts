import { sortedByPath } from "./skill-file.ts";

export interface FolderOf<File> {
  /** The folder's path with a closing slash, or "" for the top. */
  prefix: string;
  files: File[];
}

/** Sorts a list of files into the outermost of some folders. Files in none of them are dropped. */
export function byFolder<File extends { path: string }>(
  files: readonly File[],
  prefixes: readonly string[],
): FolderOf<File>[] {
  if (prefixes.length === 0) return [];
  const folders: FolderOf<File>[] = [];
  const markers = prefixes.map((path) => ({ path, file: undefined }));
  const items = files.map((file) => ({ path: file.path, file }));
  // Sorted together, a folder comes straight before all that it holds.
  for (const { path, file } of sortedByPath([...markers, ...items])) {
    const folder = folders.at(-1);
    if (folder && path.startsWith(folder.prefix)) {
      if (file) folder.files.push(file);
    } else if (!file) {
      folders.push({ prefix: path, files: [] });
    }
  }
  return folders;
}

/** What a listing of the folder would show. */
export function namesIn({ prefix, files }: FolderOf<{ path: string }>): string[] {
  return [...new Set(files.flatMap(({ path }) => path.slice(prefix.length).split("/", 1)))];
}
