import labelled from "./follow-ups.json" with { type: "json" };
import { foldOf } from "./samples.ts";

/** A message in the middle of a conversation. */
export interface LabelledTurn {
  message: string;
  isFollowUp: boolean;
  fold: number;
}

/** Model-written and model-labelled. */
export const TURNS: LabelledTurn[] = [
  ...labelled.followUps.map((message) => ({ message, isFollowUp: true })),
  ...labelled.newSubjects.map((message) => ({ message, isFollowUp: false })),
].map((turn) => ({ ...turn, fold: foldOf(turn.message) }));
