import type { CalibrationOutcome } from "@skillplane/contracts";
import {
  type CalibrationRequest,
  calibrate,
  gatherEvidence,
  type LoadedSkill,
  localSources,
  type SourceWith,
  tuningTexts,
  type VectorLookup,
} from "@skillplane/selector";
import { scoringOf } from "../../encoder/scoring.ts";

/**
 * Runs the built-in optimiser, after encoding the further texts that it is judged on. The returned
 * `sourceWith` has their vectors too, which the changed skills may need.
 */
export async function optimiseLocally(
  skills: readonly LoadedSkill[],
  known: VectorLookup | undefined,
  request: Omit<CalibrationRequest, "sourceWith">,
): Promise<{ outcome: CalibrationOutcome; sourceWith: SourceWith }> {
  let further: VectorLookup | undefined;
  const sourceWith = localSources(skills, known && ((text) => known(text) ?? further?.(text)));
  const evidence = gatherEvidence({ sourceWith, ...request });
  if (known) further = (await scoringOf(tuningTexts(evidence))).vectors;
  return { outcome: calibrate(evidence), sourceWith };
}
