import { setTimeout as sleep } from "node:timers/promises";
import { isProblem, operations, Problem, parseInput, parseJson } from "@skillplane/contracts";
import { type Logger, toProblem } from "@skillplane/service-kit";
import type { WebSocket } from "ws";
import { z } from "zod";
import type { Calls, Credentials } from "../calls.ts";
import { snapshotMessage } from "./snapshot.ts";

/** The least time between snapshots, since an import makes thousands of changes in a row. */
const PAUSE_MS = 100;
const RETRY_MS = 1000;
const POLICY_VIOLATION = 1008;
const LOG_CONTEXT = { protocol: "websocket" };

const clientMessage = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["skill_enable", "skill_disable"]), skillId: z.string() }),
  z.object({ type: z.literal("request_snapshot") }),
]);

export interface Watched {
  credentials: Credentials;
  session: string;
}

/** One client's connection to one session's skills area. */
export class Watcher {
  readonly watched: Watched;
  readonly #socket: WebSocket;
  readonly #calls: Calls;
  readonly #logger: Logger;
  #received: Promise<void> = Promise.resolve();
  #isPushing = false;
  #isStale = false;
  #isReplyDue = false;
  #lastSent = "";

  constructor(socket: WebSocket, watched: Watched, calls: Calls, logger: Logger) {
    this.watched = watched;
    this.#socket = socket;
    this.#calls = calls;
    this.#logger = logger;
    socket.on("message", (data: Buffer) => {
      // One at a time, so that toggles take effect in the order they were sent.
      socket.pause();
      const received = this.#received.then(async () => {
        await this.#receive(data);
        // One read can bring thousands of messages, so only the last of them asks for more.
        if (this.#received === received) socket.resume();
      });
      this.#received = received;
    });
    socket.on("error", (err: NodeJS.ErrnoException) => {
      logger.debug({ err }, "a WebSocket failed");
      // With these codes, the library has refused a frame and is closing the connection.
      if (!err.code?.startsWith("WS_ERR_")) return;
      const isTooLarge = err.code === "WS_ERR_UNSUPPORTED_MESSAGE_LENGTH";
      this.#noteRefusal(new Problem(isTooLarge ? "limit_exceeded" : "invalid_input", err.message));
    });
  }

  /** Pushes a snapshot if the area now differs from the last one sent. */
  refresh(): void {
    this.#isStale = true;
    if (!this.#isPushing) void this.#push();
  }

  /** Says why, and closes. It waits for no write, which a client could hold up by not reading. */
  closeWith(problem: Problem): void {
    // The token is checked again while the socket is closing.
    if (this.#socket.readyState !== this.#socket.OPEN) return;
    this.#noteRefusal(problem);
    void this.#send(errorMessage(problem));
    this.#socket.close(POLICY_VIOLATION);
  }

  async #receive(data: Buffer): Promise<void> {
    try {
      const message = parseInput(clientMessage, parseJson(data));
      if (message.type !== "request_snapshot") {
        const { enableSkill, disableSkill } = operations;
        const toggle = message.type === "skill_enable" ? enableSkill : disableSkill;
        const { session, credentials } = this.watched;
        // A client may write an id with its version, as in `crawl:0.0.1`.
        const name = message.skillId.replace(/:[^:.]*\.[^:]*$/, "");
        await this.#calls.call(toggle, { session, name }, credentials);
      }
      this.#isReplyDue = true;
      this.refresh();
    } catch (error) {
      await this.#report(error);
    }
  }

  async #push(): Promise<void> {
    this.#isPushing = true;
    while (this.#isStale && this.#socket.readyState === this.#socket.OPEN) {
      this.#isStale = false;
      try {
        await this.#sendSnapshot();
        await sleep(PAUSE_MS);
      } catch (error) {
        await this.#report(error);
        this.#isStale ||= isProblem(error) && error.retryable;
        await sleep(RETRY_MS);
      }
    }
    this.#isPushing = false;
  }

  async #sendSnapshot(): Promise<void> {
    const { session, credentials } = this.watched;
    const isReplyDue = this.#isReplyDue;
    this.#isReplyDue = false;
    const area = await this.#calls.call(operations.getSkillsArea, { session }, credentials);
    const state = JSON.stringify([area.skills, { ...area.session, updatedAt: null }]);
    if (state === this.#lastSent && !isReplyDue) return;
    this.#lastSent = state;
    await this.#send(snapshotMessage(area));
  }

  async #report(error: unknown): Promise<void> {
    const problem = toProblem(error, this.#logger, LOG_CONTEXT);
    if (isProblem(problem, "unauthenticated", "forbidden")) return this.closeWith(problem);
    this.#noteRefusal(problem);
    await this.#send(errorMessage(problem));
  }

  #noteRefusal(problem: Problem): void {
    this.#calls.noteRefusal(problem, this.watched.credentials.token, LOG_CONTEXT);
  }

  /** Resolves once written, so that a client that reads slowly is sent no more meanwhile. */
  #send(message: object): Promise<unknown> {
    return new Promise((resolve) => this.#socket.send(JSON.stringify(message), resolve));
  }
}

function errorMessage(payload: Problem): object {
  return { version: "1.0", type: "error", payload };
}
