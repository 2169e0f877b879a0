import { Duplex } from "node:stream";
import { endsRequest } from "./wire.ts";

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
