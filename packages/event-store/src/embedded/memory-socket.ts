import { Duplex } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { endsRequest } from "./wire.ts";

const SLICE_BYTES = 512 * 1024;

/** What a `pg` client has in place of a TCP socket. It hands on each request once it is whole. */
export class MemorySocket extends Duplex {
  readonly #onRequest: (request: Buffer) => void;
  readonly #messages: Buffer[] = [];

  constructor(onRequest: (request: Buffer) => void) {
    super();
    this.#onRequest = onRequest;
  }

  connect(): void {
    process.nextTick(() => this.emit("connect"));
  }

  // `pg` calls these on any socket.
  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}

  /** A long reply comes in slices, as over TCP, or `pg` would hold the event loop for all of it. */
  async receive(reply: Buffer): Promise<void> {
    for (let start = 0; start < reply.length; start += SLICE_BYTES) {
      if (start > 0) await nextTurn();
      this.push(reply.subarray(start, start + SLICE_BYTES));
    }
  }

  override _read(): void {}

  /** `pg` writes one whole message at a time. */
  override _write(message: Buffer, _encoding: string, done: () => void): void {
    this.#messages.push(message);
    if (endsRequest(message)) this.#onRequest(Buffer.concat(this.#messages.splice(0)));
    done();
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }
}
