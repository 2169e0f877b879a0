import { SCORERS, type Vector } from "@skillplane/selector";
import type { Platform } from "@skillplane/service-kit";
import type { TextKind } from "./lab/bench-vectors.ts";

export function isEncoderOn(_: Platform): boolean {
  return false;
}

/** The scorer of this process's verdicts. It never changes, since a verdict does not fall back. */
export function scorerOn(platform: Platform): string {
  return isEncoderOn(platform) ? SCORERS.hybrid : SCORERS.words;
}

export async function vectorsOf(
  _: Platform,
  _t: string,
  _x: string[],
  _k: TextKind,
): Promise<Vector[]> {
  throw new Error("no encoder");
}
