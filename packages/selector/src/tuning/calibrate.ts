import type { CalibrationOutcome } from "@skillplane/contracts";
import { diagnose } from "./diagnosis.ts";
import { evaluateProposal } from "./evaluation.ts";
import { type CalibrationRequest, gatherEvidence } from "./evidence.ts";
import { propose } from "./proposal.ts";

/** The built-in optimiser's four stages in a row. The server calls them singly, to report each. */
export function calibrate(request: CalibrationRequest): CalibrationOutcome {
  const evidence = gatherEvidence(request);
  return diagnose(evidence).stop ?? evaluateProposal(evidence, propose(evidence));
}
