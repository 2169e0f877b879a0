import type { CalibrationOutcome } from "@skillplane/contracts";
import { diagnose } from "./diagnosis.ts";
import { evaluateProposal } from "./evaluation.ts";
import type { CalibrationEvidence } from "./evidence.ts";
import { propose } from "./proposal.ts";

/** The built-in optimiser's stages after `gatherEvidence`. The server calls them singly, to report each. */
export function calibrate(evidence: CalibrationEvidence): CalibrationOutcome {
  return diagnose(evidence).stop ?? evaluateProposal(evidence, propose(evidence));
}
