// The addresses that a browser shows for a folder, a file or a commit of a repository.

import { decodeTypedPath } from "@skillplane/contracts";

export interface WebPage {
  /** The repository's URL, with any credentials. */
  url: string;
  /** The ref and then the path. A branch's name may have slashes, so only the host knows where it ends. */
  names: string[];
}

/** Each gives the repository's path, and what follows the word that names the kind of page. */
const PAGES = [
  // GitLab, where groups nest.
  /^(\/.+?)\/-\/(?:tree|blob|raw|blame|commit|tags)\/(.+)$/,
  // Gitea, Forgejo and Codeberg.
  /^(\/[^/]+\/[^/]+)\/(?:src|raw)\/(?:branch|tag|commit)\/(.+)$/,
  // GitHub and the hosts that follow it.
  /^(\/[^/]+\/[^/]+)\/(?:tree|blob|raw|blame|commit|releases\/tag)\/(.+)$/,
];
/** Only for Bitbucket, since on other hosts `src` may be part of a repository's own path. */
const BITBUCKET_PAGE = /^(\/[^/]+\/[^/]+)\/src\/(.+)$/;
const RAW_GITHUB_FILE = /^(\/[^/]+\/[^/]+)\/(.+)$/;
const AZURE_VERSION = /^G[BTC]/;

/** Undefined for a URL that Git can be given as it is. */
export function parseWebPage(written: string): WebPage | undefined {
  if (!/^https?:\/\//i.test(written) || !URL.canParse(written)) return undefined;
  const url = new URL(written);
  const path = url.pathname.replace(/\/+$/, "");
  if (path.endsWith(".git")) return undefined;

  if (isAzurePage(url)) {
    const ref = url.searchParams.get("version")?.replace(AZURE_VERSION, "") || "HEAD";
    const names = `${ref}/${url.searchParams.get("path") ?? ""}`.split("/").filter(Boolean);
    return { url: withPath(url, path), names };
  }
  if (isFrontPage(url)) return { url: withPath(url, path), names: ["HEAD"] };

  const [, repository, rest] =
    patternsFor(url)
      .map((page) => page.exec(path))
      .find(Boolean) ?? [];
  if (repository === undefined || rest === undefined) return undefined;
  if (url.hostname === "raw.githubusercontent.com") url.hostname = "github.com";
  return {
    url: withPath(url, repository),
    names: decodeTypedPath(rest).split("/").filter(Boolean),
  };
}

function patternsFor({ hostname }: URL): RegExp[] {
  if (hostname === "raw.githubusercontent.com") return [RAW_GITHUB_FILE];
  return hostname === "bitbucket.org" ? [BITBUCKET_PAGE] : PAGES;
}

function isAzurePage({ pathname, searchParams }: URL): boolean {
  return pathname.includes("/_git/") && (searchParams.has("path") || searchParams.has("version"));
}

/** A link to a repository's README on GitHub, in which `#` starts a heading and not a ref. */
function isFrontPage({ hostname, pathname, searchParams, hash }: URL): boolean {
  const isTop = pathname.split("/").filter(Boolean).length === 2;
  return isTop && (searchParams.has("tab") || (hostname === "github.com" && hash === "#readme"));
}

function withPath(page: URL, pathname: string): string {
  return Object.assign(new URL(page), { pathname, search: "", hash: "" }).href;
}
