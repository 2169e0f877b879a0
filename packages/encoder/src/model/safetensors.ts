import { closeSync, openSync, readSync } from "node:fs";

type TensorOffsets = Record<string, { data_offsets: [number, number] }>;

/** A file of bfloat16 tensors. It is read as needed, since most of it is rows for rare tokens. */
export class Safetensors {
  readonly #descriptor: number;
  readonly #header: TensorOffsets;
  readonly #dataStart: number;
  /** Shared by all reads, so that loading a model leaves little garbage. */
  #halves = new Uint16Array(0);

  constructor(path: string) {
    this.#descriptor = openSync(path, "r");
    const length = Buffer.alloc(8);
    this.#fill(length, 0);
    const header = Buffer.alloc(length.readUInt32LE());
    this.#fill(header, length.length);
    this.#header = JSON.parse(header.toString());
    this.#dataStart = length.length + header.length;
  }

  /** Fills `values` from a tensor, starting at its element `first`. */
  read(name: string, values: Float32Array, first = 0): void {
    const start = this.#header[name]?.data_offsets[0];
    if (start === undefined) throw new Error(`The weights have no tensor "${name}".`);
    if (this.#halves.length < values.length) this.#halves = new Uint16Array(values.length);
    const halves = this.#halves.subarray(0, values.length);
    this.#fill(halves, this.#dataStart + start + first * halves.BYTES_PER_ELEMENT);

    // A bfloat16 is the upper half of a float32.
    const bits = new Int32Array(values.buffer, values.byteOffset, values.length);
    for (let index = 0; index < bits.length; index++) bits[index] = (halves[index] as number) << 16;
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #fill(view: NodeJS.ArrayBufferView, position: number): void {
    if (readSync(this.#descriptor, view, 0, view.byteLength, position) < view.byteLength) {
      throw new Error("The weights' file is cut short.");
    }
  }
}
