import { IDLE_TRANSACTION_MS } from "../database/pool.ts";
import type { Engine } from "./engine.ts";
import { MemorySocket } from "./memory-socket.ts";
import { parseReply, queryMessage } from "./wire.ts";

const ROLLBACK = queryMessage("rollback");

interface Request {
  socket: MemorySocket;
  bytes: Buffer;
}

/**
 * Lets many clients take turns at PGlite's one session. A client with an open transaction has it
 * to itself. Settings, session locks and statement names are common to all.
 */
export class SharedSession {
  readonly #engine: Engine;
  readonly #sockets = new Set<MemorySocket>();
  readonly #queue: Request[] = [];
  #owner: MemorySocket | undefined;
  #idleOwnerTimer: NodeJS.Timeout | undefined;
  #serving: Promise<void> | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  openSocket(): MemorySocket {
    const socket = new MemorySocket((bytes) => {
      this.#queue.push({ socket, bytes });
      this.#serve();
    });
    socket.once("close", () => {
      this.#sockets.delete(socket);
      this.#serve();
    });
    this.#sockets.add(socket);
    return socket;
  }

  /** Answers what is queued, and rolls back a transaction that was left open. */
  async close(): Promise<void> {
    for (const socket of this.#sockets) socket.destroy();
    this.#serve();
    while (this.#serving) await this.#serving;
    clearTimeout(this.#idleOwnerTimer);
    await this.#engine.close();
  }

  #serve(): void {
    if (this.#serving) return;
    const request = this.#takeNext();
    if (!request) return;
    // A rejection means that the database is dead. It is left unhandled, to end the process, and
    // the next start recovers from the write-ahead log.
    this.#serving = this.#answer(request).then(() => {
      this.#serving = undefined;
      this.#serve();
    });
  }

  #takeNext(): Request | undefined {
    const owner = this.#owner;
    if (!owner) return this.#queue.shift();
    const index = this.#queue.findIndex((request) => request.socket === owner);
    if (index >= 0) return this.#queue.splice(index, 1)[0];
    return owner.destroyed ? { socket: owner, bytes: ROLLBACK } : undefined;
  }

  async #answer({ socket, bytes }: Request): Promise<void> {
    clearTimeout(this.#idleOwnerTimer);
    const reply = parseReply(await this.#engine.exchange(bytes));

    this.#owner = reply.inTransaction ? socket : undefined;
    if (reply.inTransaction) {
      this.#idleOwnerTimer = setTimeout(() => disconnect(socket), IDLE_TRANSACTION_MS);
    }

    await socket.receive(reply.answer);
  }
}

/** An idle transaction blocks every other client of the one session, so its client is disconnected. */
function disconnect(socket: MemorySocket): void {
  socket.destroy(
    new Error(
      `A transaction was rolled back after ${IDLE_TRANSACTION_MS / 1000} s of silence. ` +
        "Code inside it may have waited for a query outside it.",
    ),
  );
}
