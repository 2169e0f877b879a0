import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type CallOptions,
  isOutage,
  isProblem,
  Problem,
  type SyncedSkill,
} from "@skillplane/contracts";
import { Option } from "commander";
import { warn, wholeNumber } from "../terminal/output.ts";

const RETRY_SECONDS = 60;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;

export function retryOption(): Option<"--retry-for <seconds>", undefined, number, number> {
  return new Option("--retry-for <seconds>", "how long to wait for a server that is busy or away")
    .argParser(wholeNumber)
    .default(RETRY_SECONDS);
}

/** Sends the requests of one command, and retries transient failures with exponential backoff. */
export class Retrier {
  readonly #retryForMs: number;
  #wasAnswered = false;

  constructor(seconds = RETRY_SECONDS) {
    this.#retryForMs = seconds * 1000;
  }

  /** Every attempt has the same idempotency key, so a write that did land is reported as it was. */
  async send<Reply>(
    request: (options: CallOptions) => Promise<Reply>,
    failureIn: (reply: Reply) => Problem | undefined = () => undefined,
  ): Promise<Reply> {
    const options = { idempotencyKey: randomUUID() };
    let deadline: number | undefined;
    // Counted from the first failure, which may itself have been a long timeout.
    const mayRetry = (): boolean => {
      deadline ??= Date.now() + this.#retryForMs;
      return Date.now() < deadline;
    };

    for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
      let failure: Problem | undefined;
      try {
        const reply = await request(options);
        this.#wasAnswered = true;
        failure = failureIn(reply);
        if (!failure || !mayRetry()) return reply;
      } catch (error) {
        if (!this.concernsOneRequest(error) || !error.retryable || !mayRetry()) throw error;
        failure = error;
      }
      if (pauseMs === FIRST_PAUSE_MS) warn(`${failure.message} Trying again.`);
      const askedMs = Number(failure.extensions.retryAfter ?? 0) * 1000;
      // Jitter, so that commands which failed together do not retry together.
      const waitMs = Math.max(askedMs, pauseMs * (0.5 + Math.random() / 2));
      await sleep(Math.min(waitMs, this.#retryForMs));
    }
  }

  /** As `send`, but also retries when one skill's row reports a transient failure. */
  async sendForRows<Row extends SyncedSkill>(
    request: (options: CallOptions) => Promise<{ skills: Row[] }>,
  ): Promise<Row[]> {
    const reply = await this.send(request, ({ skills }) =>
      skills
        .map(({ code, error }) => code && new Problem(code, error ?? ""))
        .find((problem) => problem?.retryable),
    );
    return reply.skills;
  }

  /** False for what is wrong with the whole command, such as its token or the server's address. */
  concernsOneRequest(error: unknown): error is Problem {
    if (!isProblem(error)) return false;
    return (
      this.#wasAnswered || ((error.retryable || isOutage(error)) && !error.extensions.noServer)
    );
  }
}
