import type { ExampleDraft, JobResult, JobStage } from "@skillplane/contracts";
import { type CalibrationEvidence, evaluateProposal } from "@skillplane/selector";
import { type Encode, proposeWithDrafts } from "./proposal.ts";

/**
 * The last two stages of a job that has drafts. If the proposal is refused, it tries again without
 * them. Later jobs reuse drafts, so bad ones would otherwise block the built-in optimiser for good.
 */
export async function outcomeWithDrafts(
  evidence: CalibrationEvidence,
  drafts: ReadonlyMap<string, ExampleDraft>,
  encode: Encode,
  reach: (stage: JobStage) => Promise<void>,
): Promise<Pick<JobResult, "optimiser" | "outcome" | "remarks">> {
  await reach("candidate");
  const { proposal, remarks } = await proposeWithDrafts(evidence, drafts, encode);

  await reach("evaluation");
  const outcome = evaluateProposal(evidence, proposal);
  if (outcome.offered) return { optimiser: "model", outcome, remarks };

  const withoutDrafts = await proposeWithDrafts(evidence, new Map(), encode);
  const tuned = evaluateProposal(evidence, withoutDrafts.proposal);
  if (!tuned.offered) return { optimiser: "model", outcome, remarks };
  const setAside = `The drafted examples were set aside. ${outcome.why}`;
  return { optimiser: "built-in", outcome: tuned, remarks: [setAside] };
}
