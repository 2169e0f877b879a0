import { Problem, withoutCredentials } from "@skillplane/contracts";

export interface GitUrl {
  /** As it was given. Only Git may see it. */
  url: string;
  /** What is shown and recorded. */
  repository: string;
  ref: string;
  /** The part of the repository to import. */
  path: string;
}

export function isGitUrl(written: string): boolean {
  return /^((https?|ssh|git|file):\/\/|\w[\w.-]*@\w[\w.-]*:)/i.test(written);
}

/** Reads `URL`, `URL#ref`, `URL#ref:path` or `URL#:path`. */
export function parseGitUrl(written: string): GitUrl {
  const [, url = "", ref = "", path = ""] = /^([^#]*)(?:#([^:]*)(?::(.*))?)?$/s.exec(written) ?? [];
  // The message repeats nothing: after a `#` in a password, any part may be secret.
  if (url.includes("://") && !(URL.canParse(url) && /:\/\/.*\//.test(url))) {
    throw new Problem(
      "invalid_input",
      "The Git URL needs a host and a path, and any password percent-encoded.",
    );
  }
  if (/^[-+]|[\s*?[\\^~\p{Cc}]/u.test(ref)) {
    const detail = "What follows # in a Git URL must be a branch, a tag or a full commit id.";
    throw new Problem("invalid_input", detail);
  }
  return { url, repository: withoutCredentials(url), ref: ref || "HEAD", path };
}

/** Git's own message, which may quote the URL or a part of it, with no secret of the URL in it. */
export function withoutSecrets(message: string, { url }: GitUrl): string {
  const [, userInfo = ""] = /^https?:\/\/([^/]*)@/i.exec(url) ?? [];
  const [, query = ""] = /\?(.*)/s.exec(url) ?? [];
  return [userInfo, userInfo.replace(/^[^:]*:/, ""), query]
    .filter(Boolean)
    .reduce((text, secret) => text.replaceAll(secret, "***"), message);
}
