import { setTimeout as sleep } from "node:timers/promises";
import { encoderSettings, looksWhole } from "@skillplane/encoder";
import { type LoadedSkill, skillTexts } from "@skillplane/selector";
import { LOCAL_TENANT, type LocalEncoder } from "../encoder/local.ts";
import { type LocalVectors, localVectors } from "../select/local-vectors.ts";

/** What a skill's text takes to encode on a slow processor. */
const TEXT_MS = 200;

export interface HookVectors extends LocalVectors {
  /** Whether some skills' vectors are left for another process to make. */
  needsFill?: boolean;
}

const BEING_MADE: HookVectors = {
  warnings: [
    "This answer is from words alone, because the skills' vectors are still being made. " +
      "`skillplane select --dir PATH hello` waits for them.",
  ],
  needsFill: true,
};
const TOO_SLOW: HookVectors = {
  warnings: ["This answer is from words alone, because the encoder needed more time (--timeout)."],
};

/**
 * The vectors that can be had before `dueAt`, a time of `performance.now()`. If too many skills
 * lack theirs to finish by then, it does not wait at all.
 */
export async function vectorsInTime(
  local: LocalEncoder,
  skills: readonly LoadedSkill[],
  message: string,
  dueAt: number,
): Promise<HookVectors> {
  if (local.encoder.status.state === "off") return { warnings: [] };
  const texts = new Set(skills.flatMap(skillTexts));
  const missing = texts.size - (await local.vectors.stored(LOCAL_TENANT, texts)).size;
  const leftMs = Math.max(0, dueAt - performance.now());
  // With no model, the encoder refuses at once and says how to get it.
  const hasModel = looksWhole(encoderSettings(process.env).folder);
  if (hasModel && missing * TEXT_MS > leftMs) return BEING_MADE;

  const overdue = sleep(leftMs, missing > 0 ? BEING_MADE : TOO_SLOW, { ref: false });
  return Promise.race([localVectors(local, skills, { message }), overdue]);
}
