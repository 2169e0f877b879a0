import { localSource, type VectorLookup } from "@skillplane/selector";
import {
  type Directions,
  type Features,
  parseQuery,
  type ScoringModel,
  VectorSpace,
  type Weights,
} from "@skillplane/selector/fitting";
import { followUpDirection } from "./directions.ts";
import labelled from "./follow-ups.json" with { type: "json" };
import { fitLogit, yesOrNo } from "./logit.ts";
import { FOLDS, foldOf } from "./samples.ts";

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

export const UNFITTED: Weights = { relevance: {}, confidence: {}, offerAt: 0, followUp: {} };

/** Each turn's features use a direction fitted on the other folds, as a new message's would. */
export function fitFollowUps(
  turns: readonly LabelledTurn[],
  directions: Directions,
  vectors: VectorLookup | undefined,
): Features {
  const choices = Array.from({ length: FOLDS }, (_, fold) => {
    const others = turns.filter((turn) => turn.fold !== fold);
    const followUp = vectors ? followUpDirection(others, new VectorSpace(directions), vectors) : [];
    const space = new VectorSpace({ ...directions, followUp });
    const model: ScoringModel = { hybrid: UNFITTED, words: UNFITTED, space };
    const { view } = localSource([]);
    return turns
      .filter((turn) => turn.fold === fold)
      .map(({ message, isFollowUp }) => {
        const features = view.rank(parseQuery({ message }), { vectors, model }).followUpFeatures();
        return yesOrNo(features, isFollowUp, 1);
      });
  });
  return fitLogit(choices.flat());
}
