import type { Scenario } from "@skillplane/contracts";
import { EncoderProblem, encoderSettings, pullModel } from "@skillplane/encoder";
import {
  type LoadedSkill,
  SCORERS,
  scenarioTexts,
  scorerOf,
  skillTexts,
  type VectorLookup,
} from "@skillplane/selector";
import { warn } from "../terminal/output.ts";
import { LOCAL_TENANT, withLocalEncoder } from "./local.ts";

export interface Scoring {
  /** Absent when the encoder is off, or is not needed. */
  vectors: VectorLookup | undefined;
  scorer: string;
}

/** For running these scenarios on these skills. It throws if the encoder is on and cannot be had. */
export async function scoringForVerdicts(
  skills: readonly LoadedSkill[],
  scenarios: readonly Scenario[],
): Promise<Scoring> {
  const messages = scenarioTexts(scenarios);
  if (messages.length > 0) return scoringOf([...skills.flatMap(skillTexts), ...messages]);
  const { isOff } = encoderSettings(process.env);
  return { vectors: undefined, scorer: isOff ? SCORERS.words : SCORERS.hybrid };
}

/** Overlaps are advice and no verdict, so they may come from words, with a warning. */
export async function scoringForOverlaps(skills: readonly LoadedSkill[]): Promise<Scoring> {
  try {
    return await scoringOf(skills.flatMap(skillTexts));
  } catch (error) {
    if (!(error instanceof EncoderProblem)) throw error;
    warn(`Only words were compared. ${error.message}`);
    return { vectors: undefined, scorer: SCORERS.words };
  }
}

/** It throws if the encoder is on and cannot be had. */
export async function scoringOf(texts: string[]): Promise<Scoring> {
  const vectors = await withLocalEncoder(async (local): Promise<VectorLookup | undefined> => {
    if (local.encoder.status.state === "off") return undefined;
    // A missing model fails the same way whatever is cached. A present one starts only if needed.
    if (!(await hasModel())) await local.encoder.ready();
    const byText = await local.vectors.get(LOCAL_TENANT, texts);
    return (text) => byText.get(text);
  });
  return { vectors, scorer: scorerOf(vectors) };
}

function hasModel(): Promise<boolean> {
  const { folder, hub } = encoderSettings(process.env);
  return pullModel({ folder, hub, mayDownload: false }).then(
    () => true,
    () => false,
  );
}
