import type { SkillWithContent } from "@skillplane/contracts";
import type { ResolveLink } from "../ui/markdown-html.ts";

/** A made-up base for relative links. It has a folder, so that a `..` out of it can be detected. */
const FOLDER = "https://skill.invalid/folder/";

/** Leads a link to a bundled file to that file, on the skill's `files` tab. */
export function linksToFiles({ name, version, latest, files }: SkillWithContent): ResolveLink {
  const find = fileFinder(files.map(({ path }) => path));
  return (href) => {
    const file = find(href);
    if (!file) return undefined;
    const params = new URLSearchParams({ file });
    if (version.number !== latest) params.set("version", String(version.number));
    return `/skills/${name}/files?${params}`;
  };
}

/**
 * Finds the bundled file that a link in `SKILL.md` means. A link to a folder means its first file,
 * and letter case counts only where it must, as on the disks that most skills are written on.
 */
export function fileFinder(paths: readonly string[]): (link: string) => string | undefined {
  const exact = new Set(paths);
  const loose = new Map<string, string>();
  for (const path of paths.toReversed()) {
    const parts = path.toLowerCase().split("/");
    for (const end of parts.keys()) loose.set(parts.slice(0, end + 1).join("/"), path);
  }
  return (link) => {
    const path = pathOf(link);
    if (!path) return undefined;
    return exact.has(path) ? path : loose.get(path.toLowerCase());
  };
}

function pathOf(link: string): string | undefined {
  try {
    const { origin, pathname } = new URL(link, FOLDER);
    const address = origin + pathname;
    if (!address.startsWith(FOLDER)) return undefined;
    return decodeURIComponent(address.slice(FOLDER.length)).replace(/\/$/, "");
  } catch {
    // Not a well-formed address, so it names no file.
    return undefined;
  }
}
