import { expect, test } from "vitest";
import { combine, DIMENSIONS } from "../meaning/vectors.ts";
import { localSource, plainSkill } from "../planning/local.ts";
import { cluster } from "./cluster.ts";
import { groupMessages } from "./group-messages.ts";
import { probableSkill } from "./probable-skill.ts";

const THRESHOLDS = { sameLabel: 0.2, otherwise: 0.6 };

/** A point on a circle, so that two points' similarity is the cosine of their angle. */
function at(degrees: number, label: string | null = null) {
  const vector = new Float32Array(DIMENSIONS);
  vector.set([Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)]);
  return { vector: combine([[vector, 1]]), label };
}

const unnamed = (...messages: string[]) => messages.map((message) => ({ message, skill: null }));
const sorted = (clusters: number[][]) => clusters.map((places) => places.toSorted());

test("near points share a cluster, with the most central first", () => {
  expect(cluster([at(0), at(120), at(25), at(10)], THRESHOLDS)).toEqual([[3, 0, 2], [1]]);
});

test("a chain of near points does not join its two ends", () => {
  const clusters = cluster([at(0), at(35), at(80), at(120)], THRESHOLDS);

  expect(sorted(clusters)).toEqual([
    [0, 1],
    [2, 3],
  ]);
});

test("different labels stay apart, even with an unlabelled point between them", () => {
  const clusters = cluster([at(0, "tea"), at(4), at(10, "coffee")], THRESHOLDS);

  expect(sorted(clusters)).toEqual([[0, 1], [2]]);
});

test("points with one label need be less alike, though not unrelated", () => {
  expect(cluster([at(0), at(70)], THRESHOLDS)).toHaveLength(2);
  expect(cluster([at(0, "tea"), at(70, "tea")], THRESHOLDS)).toHaveLength(1);
  expect(cluster([at(0, "tea"), at(90, "tea")], THRESHOLDS)).toHaveLength(2);
});

test("with no vectors, messages group by their words, and one with none stays alone", () => {
  const messages = unnamed("renew my visa", "?", "book a meeting room", "visas: how to renew", "!");

  const groups = groupMessages(messages).map((group) => group.map(({ message }) => message).sort());

  expect(groups).toEqual([
    ["renew my visa", "visas: how to renew"],
    ["?"],
    ["book a meeting room"],
    ["!"],
  ]);
});

test("a skill is suggested for a group only if its messages mostly want it", () => {
  const source = localSource([
    plainSkill({
      name: "brew-tea",
      summary: "Brew green or oolong tea, and how long to steep it.",
    }),
    plainSkill({ name: "fix-puncture", summary: "Repair a bicycle's flat tyre." }),
  ]);
  const tea = "how long do I steep oolong tea?";
  const visas = ["renew my visa", "a visa for Peru", "my visa ran out", "visa fees"];

  expect(probableSkill(source, unnamed(tea, "brew green tea", visas[0]))).toBe("brew-tea");
  expect(probableSkill(source, unnamed(...visas, tea))).toBeNull();
});
