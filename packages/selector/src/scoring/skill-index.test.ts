import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { indexed, indexOf, rank } from "../testing/ranking.ts";

const RUNS = { seed: 1, numRuns: 200 };
const NAMES = ["pdf", "pdf-tools", "code-review", "deploy", "sql-tuner", "菜单"];
const WORDS = "pdf PDFs merge review code the deploy sql tuner dealership dealer 菜单 整理 , go";

const text = (maxLength) =>
  fc.array(fc.constantFrom(...WORDS.split(" ")), { maxLength }).map((words) => words.join(" "));
const texts = fc.array(text(2), { maxLength: 2 });
const anySkill = fc.record({
  name: fc.constantFrom(...NAMES),
  summary: text(8),
  whenToUse: text(3),
  content: text(30),
  triggers: fc.record({ examples: texts, counterExamples: texts, phrases: texts }),
});
const anyMessage = fc.oneof(text(2), text(10));

function observe(view, message) {
  const ranking = rank(view, message);
  const plain = (match) => match && { ...match, reasons: match.reasons() };
  return {
    top: ranking.top(4).map(plain),
    each: NAMES.map((name) => plain(ranking.of(name))),
    skills: NAMES.map((name) => view.get(name)),
  };
}

test("any order of changes gives exactly the scores of a fresh build", () => {
  const changes = fc.array(fc.oneof(anySkill, fc.constantFrom(...NAMES)), { size: "medium" });
  fc.assert(
    fc.property(changes, anyMessage, (history, message) => {
      const index = indexOf([]);
      const view = index.view();
      const held = new Map();
      for (const change of history) {
        if (typeof change === "string") {
          index.remove(change);
          held.delete(change);
        } else {
          index.put(change);
          held.set(change.name, change);
        }
      }
      const fresh = indexOf([...held.values()].reverse());

      expect(observe(view, message)).toEqual(observe(fresh.view(), message));
      expect(new Set(index.values())).toEqual(new Set(held.values()));
      expect(index.size).toBe(held.size);
    }),
    RUNS,
  );
});

test("a view scores as an index that held its substitutes, and leaves the index alone", () => {
  fc.assert(
    fc.property(
      fc.array(anySkill),
      fc.array(anySkill),
      anyMessage,
      (held, substitutes, message) => {
        const index = indexOf(held);
        const before = observe(index.view(), message);

        expect(observe(index.view({ substitutes }), message)).toEqual(
          observe(indexOf([...held, ...substitutes]).view(), message),
        );
        expect(observe(index.view(), message)).toEqual(before);
      },
    ),
    RUNS,
  );
});

test("so does one substitute among many like skills, also once the index has changed", () => {
  fc.assert(
    fc.property(anySkill, anySkill, anyMessage, (skill, other, message) => {
      const copies = Array.from({ length: 20 }, (_, at) => ({ ...skill, name: `copy-${at}` }));
      const substitute = { ...other, name: skill.name };
      const index = indexOf(copies);
      const view = index.view({ substitutes: [substitute] });
      rank(view, message);

      index.put(skill);

      expect(observe(view, message)).toEqual(
        observe(indexOf([...copies, substitute]).view(), message),
      );
    }),
    RUNS,
  );
});

test("the top is the best eligible skills that scored, and a hidden skill is not among them", () => {
  fc.assert(
    fc.property(fc.array(anySkill), anyMessage, fc.nat(4), (skills, message, count) => {
      const view = indexOf(skills)
        .view()
        .filter(({ name }) => name !== "deploy");
      const ranking = rank(view, message);
      const expected = NAMES.filter((name) => name !== "pdf")
        .map((name) => ranking.of(name)?.score)
        .filter((score) => score > 0)
        .sort((a, b) => b - a);

      const top = ranking.top(count, ({ name }) => name !== "pdf");

      expect(top.map(({ score }) => score)).toEqual(expected.slice(0, count));
      for (const { skill, score } of top) expect(ranking.of(skill.name).score).toBe(score);
      expect([view.get("deploy"), ranking.of("deploy")]).toEqual([undefined, undefined]);
    }),
    RUNS,
  );
});

test("reasons add up to the score and quote the message", () => {
  fc.assert(
    fc.property(fc.array(anySkill), anyMessage, (skills, message) => {
      for (const match of rank(indexOf(skills).view(), message).top(6)) {
        const reasons = match.reasons();
        const total = (key) => reasons.reduce((sum, reason) => sum + reason[key], 0);

        expect(total("score")).toBeCloseTo(match.score, 9);
        expect(total("share")).toBeCloseTo(1, 9);
        for (const words of reasons.flatMap(({ matched }) => matched.split(", "))) {
          expect(message).toContain(words.replace(/,?…$/, ""));
        }
      }
    }),
    RUNS,
  );
});

test("a reason names the words as typed and the field that holds them", () => {
  const skill = indexed("resume", "Fix typos.", { whenToUse: "Hiring", content: "Margins" });

  const reasons = rank(indexOf([skill]).view(), "RÉSUMÉS, typo, hiring, margin")
    .of("resume")
    .reasons();

  expect(Object.fromEntries(reasons.map(({ field, matched }) => [field, matched]))).toEqual({
    name: "RÉSUMÉS",
    summary: "typo",
    whenToUse: "hiring",
    content: "margin",
  });
});

test("reasons stay few and short for the longest message", () => {
  const words = Array.from({ length: 26_000 }, (_, n) => `word${n}`);
  const message = words.join(" ");
  const skill = indexed("a", message.slice(0, 99), {
    content: message,
    examples: [message],
    phrases: words.slice(0, 500),
  });

  const reasons = rank(indexOf([skill]).view(), message)
    .of("a")
    .reasons();

  expect(reasons.length).toBeGreaterThan(1);
  expect(JSON.stringify(reasons).length).toBeLessThan(2000);
});

test("churn leaves no memory behind", () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const index = indexOf([]);
  const heapAfterChurn = (from) => {
    for (let n = from; n < from + 10_000; n++) {
      const examples = [..."abcde"].map((letter) => `${letter} ${[...String(n)].join(" ")}`);
      index.put(indexed(`skill-${n % 50}`, "Merge PDFs.", { examples }));
      index.remove(`skill-${(n + 25) % 50}`);
    }
    collect();
    return process.memoryUsage().heapUsed;
  };

  const settled = heapAfterChurn(0);

  expect(heapAfterChurn(10_000) - settled).toBeLessThan(1_000_000);
});
