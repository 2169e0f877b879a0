import { DefaultDeserializer, DefaultSerializer } from "node:v8";
import type { MessagePort } from "node:worker_threads";
import type { ProblemDetails } from "@skillplane/contracts";

export interface Job {
  /** The URL of the module that exports the task. */
  module: string;
  name: string;
  args: unknown[];
}

export type Answer = { result: unknown } | { refusal: ProblemDetails } | { fault: unknown };

/** A serialised job or answer, and the memory that its larger byte arrays are in. */
export interface Envelope {
  bytes: Uint8Array;
  moved: ArrayBuffer[];
}

/** Smaller arrays are copied, since Node may keep them in a pool that unrelated buffers share. */
const LEAST_MOVED_BYTES = 64 * 1024;
const COPIED = 0;

/**
 * Byte arrays that `mayMove` allows change threads without a copy, and are empty here afterwards.
 * A plain `postMessage` would copy all the memory behind each of the others, and make no `Buffer`s.
 */
export function post(
  port: Pick<MessagePort, "postMessage">,
  message: Job | Answer,
  mayMove: (bytes: Uint8Array) => boolean,
): void {
  const writer = new Writer(mayMove);
  writer.writeHeader();
  writer.writeValue(message);
  const envelope: Envelope = { bytes: writer.releaseBuffer(), moved: writer.moved };
  port.postMessage(envelope, [envelope.bytes.buffer as ArrayBuffer, ...envelope.moved]);
}

export function open<Message extends Job | Answer>(envelope: Envelope): Message {
  const reader = new Reader(envelope);
  reader.readHeader();
  return reader.readValue();
}

class Writer extends DefaultSerializer {
  readonly moved: ArrayBuffer[] = [];
  readonly #mayMove: (bytes: Uint8Array) => boolean;

  constructor(mayMove: (bytes: Uint8Array) => boolean) {
    super();
    this.#mayMove = mayMove;
  }

  /** Node calls this for each typed array. Tasks have no use for any but bytes. */
  _writeHostObject(bytes: Uint8Array): void {
    this.writeUint32(bytes.length);
    if (bytes.length < LEAST_MOVED_BYTES || !this.#mayMove(bytes)) {
      this.writeUint32(COPIED);
      this.writeRawBytes(bytes);
      return;
    }
    const memory = bytes.buffer as ArrayBuffer;
    if (!this.moved.includes(memory)) this.moved.push(memory);
    this.writeUint32(this.moved.indexOf(memory) + 1);
    this.writeUint32(bytes.byteOffset);
  }
}

class Reader extends DefaultDeserializer {
  readonly #moved: ArrayBuffer[];

  constructor({ bytes, moved }: Envelope) {
    super(bytes);
    this.#moved = moved;
  }

  _readHostObject(): Buffer {
    const length = this.readUint32();
    const place = this.readUint32();
    if (place === COPIED) return this.readRawBytes(length);
    return Buffer.from(this.#moved[place - 1] as ArrayBuffer, this.readUint32(), length);
  }
}
