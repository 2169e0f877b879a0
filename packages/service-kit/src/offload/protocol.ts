import { DefaultDeserializer, DefaultSerializer } from "node:v8";
import type { MessagePort } from "node:worker_threads";
import type { ProblemDetails } from "@skillplane/contracts";

export interface Job {
  /** The URL of the module that exports the task. */
  module: string;
  name: string;
  args: unknown[];
}

export type JobOutcome = { result: unknown } | { refusal: ProblemDetails } | { fault: unknown };

/** A serialised job or answer, and the memory that its larger byte arrays are in. */
export interface Envelope {
  bytes: Uint8Array;
  transferred: ArrayBuffer[];
}

/** Smaller arrays are copied, since Node may keep them in a pool that unrelated buffers share. */
const MIN_TRANSFER_BYTES = 64 * 1024;
const COPIED = 0;

/**
 * Byte arrays that `mayTransfer` allows change threads without a copy, and are empty here afterwards.
 * A plain `postMessage` would copy all the memory behind each of the others, and make no `Buffer`s.
 */
export function post(
  port: Pick<MessagePort, "postMessage">,
  message: Job | JobOutcome,
  mayTransfer: (bytes: Uint8Array) => boolean,
): void {
  const writer = new Writer(mayTransfer);
  writer.writeHeader();
  writer.writeValue(message);
  const envelope: Envelope = { bytes: writer.releaseBuffer(), transferred: writer.transferred };
  port.postMessage(envelope, [envelope.bytes.buffer as ArrayBuffer, ...envelope.transferred]);
}

export function open<Message extends Job | JobOutcome>(envelope: Envelope): Message {
  const reader = new Reader(envelope);
  reader.readHeader();
  return reader.readValue();
}

class Writer extends DefaultSerializer {
  readonly transferred: ArrayBuffer[] = [];
  readonly #mayTransfer: (bytes: Uint8Array) => boolean;

  constructor(mayTransfer: (bytes: Uint8Array) => boolean) {
    super();
    this.#mayTransfer = mayTransfer;
  }

  /** Node calls this for each typed array. Tasks have no use for any but bytes. */
  _writeHostObject(bytes: Uint8Array): void {
    this.writeUint32(bytes.length);
    if (bytes.length < MIN_TRANSFER_BYTES || !this.#mayTransfer(bytes)) {
      this.writeUint32(COPIED);
      this.writeRawBytes(bytes);
      return;
    }
    const memory = bytes.buffer as ArrayBuffer;
    if (!this.transferred.includes(memory)) this.transferred.push(memory);
    this.writeUint32(this.transferred.indexOf(memory) + 1);
    this.writeUint32(bytes.byteOffset);
  }
}

class Reader extends DefaultDeserializer {
  readonly #transferred: ArrayBuffer[];

  constructor({ bytes, transferred }: Envelope) {
    super(bytes);
    this.#transferred = transferred;
  }

  _readHostObject(): Buffer {
    const length = this.readUint32();
    const bufferNumber = this.readUint32();
    if (bufferNumber === COPIED) return this.readRawBytes(length);
    return Buffer.from(
      this.#transferred[bufferNumber - 1] as ArrayBuffer,
      this.readUint32(),
      length,
    );
  }
}
