import { randomBytes } from "node:crypto";
import { Problem } from "@skillplane/contracts";
import { hashToken } from "@skillplane/service-kit";

export const LINK_MINUTES = 15;

/** Codes that each stand for a token once. They live in this process only, and never in the log. */
export class SignInLinks {
  readonly #byHash = new Map<string, { token: string; expiresAt: number }>();

  /** The link's path. Its code is in the fragment, which reaches no proxy and no access log. */
  issue(token: string, now: number): string {
    const code = randomBytes(24).toString("base64url");
    this.#byHash.set(hashToken(code), { token, expiresAt: now + LINK_MINUTES * 60_000 });
    return `/#sign-in=${code}`;
  }

  redeem(code: string, now: number): string | Problem {
    const hash = hashToken(code);
    const link = this.#byHash.get(hash);
    this.#byHash.delete(hash);
    if (link && now < link.expiresAt) return link.token;
    return new Problem(
      "unauthenticated",
      `This link was already used, or is more than ${LINK_MINUTES} minutes old. ` +
        "Sign in with a token, or restart the server for a new link.",
    );
  }
}
