import { MAX_TOKENS } from "../model/identity.ts";

const BYTES_PER_TOKEN = 4;
/** The marks at a text's start and end, and a run's fixed cost, in tokens. */
const FIXED_TOKENS = 4;
/** How far one measurement moves the estimate. */
const SMOOTHING = 0.2;

/** Estimates how long a text takes on this machine, as it is loaded now. */
export class LatencyEstimator {
  #msPerToken = 0.5;

  /** A text's length in tokens, guessed from its bytes, since only the child has the tokenizer. */
  static sizeOf(text: string): number {
    return Math.min(MAX_TOKENS, FIXED_TOKENS + Buffer.byteLength(text) / BYTES_PER_TOKEN);
  }

  expectedMs(size: number): number {
    return size * this.#msPerToken;
  }

  record(size: number, milliseconds: number): void {
    // Capped, so that one stall of the process does not distort the estimate.
    const measured = Math.min(milliseconds / size, 4 * this.#msPerToken);
    this.#msPerToken += SMOOTHING * (measured - this.#msPerToken);
  }
}
