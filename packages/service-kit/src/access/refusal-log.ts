import type { Problem } from "@skillplane/contracts";
import type { Logger } from "../runtime/logger.ts";
import { RateLimit } from "./rate-limit.ts";
import type { Tokens } from "./tokens.ts";

/** So that one runaway client neither fills the disk nor hides the others' refusals. */
const LINES_PER_MINUTE = 600;

/** Logs refused requests. It leaves out the problem's text, which may quote the input. */
export class RefusalLog {
  readonly #logger: Logger;
  readonly #tokens: Tokens;
  readonly #limit = new RateLimit(LINES_PER_MINUTE, "lines a minute for one token");

  constructor(logger: Logger, tokens: Tokens) {
    this.#logger = logger;
    this.#tokens = tokens;
  }

  note({ status, code }: Problem, token: string | undefined, context: object): void {
    // A look-up that finds nothing is routine, and an outage is not the caller's doing.
    if (code === "not_found" || status >= 500) return;
    const grant = token === undefined ? undefined : this.#tokens.identify(token);
    if (this.#limit.take(grant?.id ?? "")) return;
    const who = { tokenId: grant?.id ?? null, tenant: grant?.tenant };
    this.#logger.info({ ...context, ...who, status, code }, "refused");
  }
}
