import { Problem } from "@skillplane/contracts";
import { batched } from "../batching/batched.ts";
import { isUnavailable } from "../database/unavailable.ts";
import { type EventLog, type LogPage, type Position, START } from "../log/event-log.ts";
import { LogRewound } from "../log/position.ts";
import type { StoreLogger } from "../logger.ts";

const POLL_MS = 1_000;

interface FollowerHooks {
  /** Applies the next page of events, and says how far that got. */
  advance(position: Position): Promise<Pick<LogPage, "position" | "atEnd">>;
  /** Forgets what the log no longer has, so that `advance` can go on. Throws if it cannot. */
  recover(rewind: LogRewound): Promise<void>;
}

/** Calls `advance` whenever the log may have grown, never twice at once, until stopped. */
export class Follower {
  readonly #name: string;
  readonly #hooks: FollowerHooks;
  readonly #logger: StoreLogger;
  readonly #poll: NodeJS.Timeout;
  readonly #stopListening: () => void;
  #position = START;
  #woken = false;
  #stopped = false;
  #isRewound = false;
  #failure: "outage" | "fault" | undefined;
  #fault: string | undefined;

  readonly #joinNextRead = batched(
    async (callers: undefined[]) => {
      await this.#readToEnd();
      return callers;
    },
    { maxItems: Number.POSITIVE_INFINITY },
  );

  constructor(name: string, log: EventLog, hooks: FollowerHooks, logger: StoreLogger) {
    this.#name = name;
    this.#hooks = hooks;
    this.#logger = logger;
    this.#poll = setInterval(() => this.wake(), POLL_MS).unref();
    this.#stopListening = log.onAppend(() => this.wake());
    this.wake();
  }

  /** Every event up to here has been applied. */
  get position(): Position {
    return this.#position;
  }

  /** The error that it is stuck on, unless that is an outage. */
  get fault(): string | undefined {
    return this.#fault;
  }

  /** Whether its last read failed because the log was out of reach. */
  get isDisconnected(): boolean {
    return this.#failure === "outage";
  }

  /** Whether the log has gone back to an earlier point, and has yet to be replayed. */
  get isRewound(): boolean {
    return this.#isRewound;
  }

  /** Says that there may be new events, such as another process's. */
  wake(): void {
    if (this.#woken) return;
    this.#woken = true;
    void this.#catchUpQuietly();
  }

  /** Resolves after a read to the end that began after this call. Rejects if that read fails. */
  catchUp(): Promise<void> {
    return this.#joinNextRead(undefined);
  }

  /** Resolves once nothing more will be applied. */
  async stop(): Promise<void> {
    this.#stopped = true;
    clearInterval(this.#poll);
    this.#stopListening();
    await this.#catchUpQuietly();
  }

  /** A failure has been logged where it happened, and the next poll tries again. */
  #catchUpQuietly(): Promise<void> {
    return this.catchUp().catch(() => {});
  }

  async #readToEnd(): Promise<void> {
    this.#woken = false;
    while (!this.#stopped) {
      const { position, atEnd } = await this.#advance().catch((error: unknown) => {
        this.#report(error);
        throw error;
      });
      this.#position = position;
      this.#failure = undefined;
      this.#fault = undefined;
      if (atEnd) {
        this.#isRewound = false;
        return;
      }
    }
    throw new Problem("unavailable", "The service is stopping. Try again.");
  }

  async #advance(): ReturnType<FollowerHooks["advance"]> {
    try {
      return await this.#hooks.advance(this.#position);
    } catch (error) {
      if (!(error instanceof LogRewound)) throw error;
      if (!this.#isRewound) {
        const details = { follower: this.#name, position: this.#position };
        this.#logger.warn(details, "The log has gone back to an earlier point; replaying it");
      }
      this.#isRewound = true;
      await this.#hooks.recover(error);
      return { position: START, atEnd: false };
    }
  }

  /** Logs a failure, unless the read before failed in the same way. */
  #report(error: unknown): void {
    if (error instanceof LogRewound) return;
    const failure = isUnavailable(error) ? "outage" : "fault";
    if (failure === "fault") this.#fault = error instanceof Error ? error.message : String(error);
    if (failure === this.#failure) return;
    this.#failure = failure;

    const details = { err: error, follower: this.#name, position: this.#position };
    if (failure === "outage") {
      this.#logger.warn(details, "Cannot reach the log; retrying until it is back");
    } else {
      this.#logger.error(details, "Cannot apply the next events; retrying, and skipping none");
    }
  }
}
