import { type FoundSkill, findSkills } from "@skillplane/skill-format";
import { findInGit } from "../git/find-in-git.ts";
import { isGitUrl } from "../git/git-url.ts";
import { installedProviders } from "../providers/installed.ts";
import { findInProvider } from "../providers/load.ts";

interface ProviderOptions {
  provider?: string[];
  installedProviders?: boolean;
}

/** All that `skillplane import` was given. No server clones a URL or runs a provider. */
export async function* findInputs(
  places: readonly string[],
  options: ProviderOptions,
): AsyncIterable<FoundSkill> {
  const installed = options.installedProviders ? await installedProviders() : [];
  for (const place of places) yield* isGitUrl(place) ? findInGit(place) : findSkills(place);
  for (const path of [...(options.provider ?? []), ...installed]) yield* findInProvider(path);
}
