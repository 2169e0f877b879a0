import { exactReference } from "@skillplane/contracts";

export interface Address {
  ref: string;
  /** Within the skill. Empty for its own folder. */
  path: string;
}

/** The folder must have the skill's name, so the version goes before it. */
export function skillFolder(name: string, number: number): string {
  return `v${number}/${name}`;
}

export function fileUri(folder: string, path: string): string {
  return `skill://${folder}/${path.split("/").map(encodeURIComponent).join("/")}`;
}

export function parseUri(uri: string): Address | undefined {
  const [, number, name, path = ""] =
    /^skill:\/\/v([1-9]\d*)\/([a-z0-9-]+)(?:\/(.+))?$/.exec(uri) ?? [];
  if (!number || !name) return undefined;
  try {
    return { ref: exactReference(name, Number(number)), path: decodeURIComponent(path) };
  } catch {
    return undefined;
  }
}
