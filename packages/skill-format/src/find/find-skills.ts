import type { Stats } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { Problem } from "@skillplane/contracts";
import { SizeCounter } from "../files/sizes.ts";
import { isExecutable, isSkillMd, SKILL_MD } from "../files/skill-file.ts";
import { type IsIgnored, ignoredIn } from "../git/ignored.ts";
import { quote } from "../text.ts";
import {
  attempt,
  type FoundSkill,
  refused,
  type SearchOptions,
  withPlugin,
} from "./found-skill.ts";
import { searchTree } from "./tree-search.ts";
import { checkArchiveSize } from "./zip-directory.ts";
import { findSkillsInZip, listZip, pluginsInZip } from "./zip-search.ts";

const MARKDOWN = /\.md$/i;

export interface FindOptions extends SearchOptions {
  /** Also read what Git ignores: for a copy of a commit, or a folder that is about to be replaced. */
  includeIgnored?: boolean | undefined;
}

/** The skills in a folder, a tree, a Markdown file or a ZIP, read one at a time in path order. */
export async function* findSkills(
  path: string,
  options: FindOptions = {},
): AsyncIterable<FoundSkill> {
  try {
    const stats = await stat(path);
    if (stats.isDirectory()) {
      yield* searchTree(path, options.includeIgnored ? nothingIgnored : ignoredIn, options);
    } else if (!stats.isFile()) {
      const message = `${quote(path)} is a pipe, socket or device. Give a folder, a ${SKILL_MD} or a ZIP.`;
      throw new Problem("invalid_input", message);
    } else if (MARKDOWN.test(path)) {
      yield await readLoneFile(path, stats);
    } else {
      checkArchiveSize(stats.size);
      yield* searchZip(path, options);
    }
  } catch (error) {
    yield refused({ source: path, folder: undefined }, error);
  }
}

/** Only a local ZIP has its plugins' manifests read. */
async function* searchZip(
  path: string,
  { includeIgnored, onSkipped }: FindOptions,
): AsyncIterable<FoundSkill> {
  const zip = await readFile(path);
  const plugins = await pluginsInZip(zip);
  const list = (): Promise<string[]> => listZip(zip, includeIgnored);
  for await (const found of findSkillsInZip(zip, path, { list, onSkipped })) {
    yield await withPlugin(found, plugins);
  }
}

function nothingIgnored(): IsIgnored {
  return async () => false;
}

function readLoneFile(source: string, { size, mode }: Stats): Promise<FoundSkill> {
  const name = basename(source);
  const path = isSkillMd(name) ? name : SKILL_MD;
  const folder = isSkillMd(name) ? basename(dirname(resolve(source))) : name.replace(MARKDOWN, "");
  return attempt({ source, folder }, async () => {
    new SizeCounter().add(path, size);
    return [{ path, bytes: await readFile(source), executable: isExecutable(mode) }];
  });
}
