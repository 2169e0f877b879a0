import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { DIMENSIONS } from "../model/identity.ts";

export function unitVector(axis: number) {
  const vector = new Float32Array(DIMENSIONS);
  vector[axis % DIMENSIONS] = 1;
  return vector;
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "skillplane-encoder-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Every call gives another vector, as two kinds of processor might for one text. */
export function countingEncoder(firstAxis = 0) {
  const encoded: string[] = [];
  const encoder = {
    encoded,
    /** How many more texts it encodes before it fails. */
    allowance: Infinity,
    async encode(_tenant: string, text: string) {
      if (encoder.allowance-- <= 0) throw new Error("no encoder");
      const axis = firstAxis + encoded.push(text);
      await new Promise(setImmediate);
      return unitVector(axis);
    },
  };
  return encoder;
}
