import { FITTED_MODEL } from "../confidence/model.ts";
import type { Vector } from "../meaning/vectors.ts";
import { cluster, type Thresholds } from "./cluster.ts";
import { wordVectors } from "./word-vectors.ts";

/** How much of a message to give to `groupMessages`. It is about as much as the encoder reads. */
export const GROUPED_CHARACTERS = 1000;

// Chosen on `dev-tools` and `dev-chat`. `npm run bench -- inbox` measures them on other sets.
const BY_MEANING: Thresholds = { sameLabel: 0.2, otherwise: 0.4 };
const BY_WORDS: Thresholds = { sameLabel: 0.1, otherwise: 0.2 };

export interface MessageToGroup {
  message: string;
  /** Messages for different skills never share a group. One for no skill may join any. */
  skill: string | null;
  /** The encoder's vector of the message, if there is one. */
  vector?: Vector | undefined;
}

/**
 * Groups messages that ask for the same thing, with the most typical first in each group. Those
 * with no vector are grouped apart from the others, by their words.
 */
export function groupMessages<Message extends MessageToGroup>(
  messages: readonly Message[],
): Message[][] {
  const encoded = messages.filter(({ vector }) => vector);
  const unencoded = messages.filter(({ vector }) => !vector);
  const centred = encoded.map(({ message, vector }) =>
    FITTED_MODEL.space.vectorOf(message, () => vector),
  );
  return [
    ...clustersOf(encoded, centred, BY_MEANING),
    ...clustersOf(unencoded, wordVectors(unencoded.map(({ message }) => message)), BY_WORDS),
  ];
}

function clustersOf<Message extends MessageToGroup>(
  messages: readonly Message[],
  vectors: readonly Vector[],
  thresholds: Thresholds,
): Message[][] {
  const points = messages.map(({ skill }, at) => ({ label: skill, vector: vectors[at] as Vector }));
  return cluster(points, thresholds).map((places) => places.map((at) => messages[at] as Message));
}
