import { expect, test } from "vitest";
import { differences } from "./records.ts";

const offer = (name, confidence) => ({ name, ref: `${name}@1`, confidence });
const loaded = (name) => ({ ...offer(name, 0.9), via: "scored", score: 2, loaded: true });

test("a skill differs when it enters or leaves the shortlist, or moves within it", () => {
  const record = {
    selected: [loaded("tea")],
    shortlist: [offer("same", 0.3), offer("moved", 0.2), offer("gone", 0.1)],
  };
  const replay = {
    selected: [],
    shortlist: [offer("tea", 0.5), offer("moved", 0.4), { ...offer("same", 0.3), summary: "x" }],
  };

  expect(differences(record, replay)).toMatchObject([
    { name: "tea", recorded: loaded("tea"), replayed: null, replayedOffer: offer("tea", 0.5) },
    { name: "moved", recordedOffer: { confidence: 0.2 }, replayedOffer: { confidence: 0.4 } },
    { name: "gone", recordedOffer: offer("gone", 0.1), replayedOffer: null },
  ]);
});
