import { isAbsolute, relative, sep } from "node:path";

/** Whether the path is the folder itself, or anything below it. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}
