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
  checkRef(ref);
  return { url, repository: withoutCredentials(url), ref: ref || "HEAD", path };
}

/** Refuses a ref that Git would read as an option, a refspec or a revision expression. */
export function checkRef(ref: string): void {
  if (!/^[-+]|[\s*?:[\\^~\p{Cc}]/u.test(ref)) return;
  const detail = "The ref in a Git URL must be a branch, a tag or a full commit id.";
  throw new Problem("invalid_input", detail);
}

/** Git's own message, in which it may quote a URL, and with its escapes decoded. */
export function withoutSecrets(message: string): string {
  return message.replace(/(?<=:\/\/).*@|(?<=\?)[^\s']+/g, (secret) =>
    secret.endsWith("@") ? "***@" : "***",
  );
}
