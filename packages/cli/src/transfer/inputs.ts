import { type FoundSkill, findSkills } from "@skillplane/skill-format";
import { fetchFromGit } from "../git/find-in-git.ts";
import { isGitUrl, withoutSecrets } from "../git/git-url.ts";
import { expandShorthand } from "../git/shorthand.ts";
import { installedProviders } from "../providers/installed.ts";
import { findInProvider } from "../providers/load.ts";
import { remark } from "../terminal/output.ts";
import type { Find } from "./named-tree.ts";

interface ProviderOptions {
  provider?: string[];
  installedProviders?: boolean;
}

interface Input {
  find: Find;
  remove?(): Promise<void>;
}

/**
 * Opens all that `skillplane import` was given. `use` may read it several times, but each
 * repository is fetched once and each provider runs once, here and never on a server.
 */
export async function withInputs<Result>(
  places: readonly string[],
  options: ProviderOptions,
  use: (find: Find) => Promise<Result>,
): Promise<Result> {
  const installed = options.installedProviders ? await installedProviders() : [];
  const inputs: Input[] = [];
  try {
    for (const place of places) inputs.push(await open(place));
    const provided: FoundSkill[] = [];
    for (const path of [...(options.provider ?? []), ...installed]) {
      for await (const found of findInProvider(path)) provided.push(found);
    }
    return await use(async function* (given) {
      for (const { find } of inputs) yield* find(given);
      yield* provided;
    });
  } finally {
    for (const { remove } of inputs) await remove?.();
  }
}

async function open(place: string): Promise<Input> {
  if (isGitUrl(place)) return fetchFromGit(place);
  const url = expandShorthand(place);
  if (url === undefined) return { find: (options) => findSkills(place, options) };
  remark(`There is no such path here, so fetching ${withoutSecrets(url)}`);
  return fetchFromGit(url);
}
