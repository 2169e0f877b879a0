import type { Client, SkillInfo } from "@skillplane/client";
import {
  isProblem,
  orRefuse,
  Problem,
  parseReference,
  type VersionInfo,
} from "@skillplane/contracts";
import { checkPaths, digestOf, entryOf, fromWire, type SkillFile } from "@skillplane/skill-format";
import { allItems } from "../connection/all-items.ts";

/** What an install asks the server. A reference is looked up once, so its answer holds for the run. */
export interface Registry {
  /** The version that a reference leads to, or why it leads to none. Any other failure is thrown. */
  find(ref: string): Promise<(SkillInfo & { content: string }) | Problem>;
  /** Newest first, and none for an unknown skill. */
  versions(name: string): Promise<VersionInfo[]>;
  /** A version's files as they are stored, checked against its digest. */
  download(skill: SkillInfo): Promise<SkillFile[]>;
}

/** Connects at the first request, so that work which makes none needs no server or token. */
export function registryOf(connect: () => Client): Registry {
  let client: Client | undefined;
  function server(): Client {
    client ??= connect();
    return client;
  }

  return {
    find: memoised(async (ref) => {
      try {
        orRefuse(parseReference(ref));
        const skill = await server().getSkill({ ref, released: true });
        // The name will be used as a folder's name, so it must be a safe path.
        checkPaths([skill.name]);
        return skill;
      } catch (error) {
        if (isProblem(error, "not_found", "purged", "invalid_input")) return error;
        throw error;
      }
    }),

    versions: memoised(async (name) => {
      try {
        return await allItems((paging) => server().listVersions({ name, ...paging }), "versions");
      } catch (error) {
        if (isProblem(error, "not_found")) return [];
        throw error;
      }
    }),

    async download({ ref, version }): Promise<SkillFile[]> {
      const files = (await server().exportSkill({ ref })).files.map(fromWire);
      checkPaths(files.map(({ path }) => path));
      if (digestOf(files.map(entryOf)) === version.digest) return files;
      throw new Problem("unsafe_package", `The files sent for ${ref} do not match its digest.`);
    },
  };
}

function memoised<Answer>(ask: (key: string) => Answer): (key: string) => Answer {
  const answers = new Map<string, Answer>();
  return (key) => {
    const answer = answers.get(key) ?? ask(key);
    answers.set(key, answer);
    return answer;
  };
}
