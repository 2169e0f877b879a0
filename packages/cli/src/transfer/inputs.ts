import { type FoundSkill, findSkills } from "@skillplane/skill-format";
import { fetchFromGit } from "../git/find-in-git.ts";
import { isGitUrl } from "../git/git-url.ts";
import { installedProviders } from "../providers/installed.ts";
import { findInProvider } from "../providers/load.ts";

interface ProviderOptions {
  provider?: string[];
  installedProviders?: boolean;
}

type Find = () => AsyncIterable<FoundSkill>;

/**
 * All that `skillplane import` was given. `use` may read it several times, while each repository is
 * fetched once, and each provider runs once. No server does either.
 */
export async function withInputs<Result>(
  places: readonly string[],
  options: ProviderOptions,
  use: (find: Find) => Promise<Result>,
): Promise<Result> {
  const installed = options.installedProviders ? await installedProviders() : [];
  const inputs: { find: Find; remove?(): Promise<void> }[] = [];
  try {
    for (const place of places) {
      inputs.push(isGitUrl(place) ? await fetchFromGit(place) : { find: () => findSkills(place) });
    }
    const provided: FoundSkill[] = [];
    for (const path of [...(options.provider ?? []), ...installed]) {
      for await (const found of findInProvider(path)) provided.push(found);
    }
    return await use(async function* () {
      for (const { find } of inputs) yield* find();
      yield* provided;
    });
  } finally {
    for (const { remove } of inputs) await remove?.();
  }
}
