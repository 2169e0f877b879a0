import { evolveSkill } from "@skillplane/catalogue";
import { orRefuse } from "@skillplane/contracts";
import { expect, test } from "vitest";
import { prepare } from "../skills/prepare.ts";
import { archive, publish } from "../skills/rules.ts";
import { decided } from "../testing/given.ts";
import { retire, sync } from "./rules.ts";

const TRIGGERS = { "agents/skillplane.yaml": "triggers:\n  phrases: [bowline]\n" };

function draftOf(cause, body, others = {}) {
  const texts = { "SKILL.md": `---\nname: knots\ndescription: Knots.\n---\n${body}`, ...others };
  const files = Object.entries(texts).map(([path, text]) => ({
    path,
    bytes: Buffer.from(text),
    executable: false,
  }));
  return prepare(files, cause).draft;
}

const synced =
  (body, { source = "team", files = {}, ...flags } = {}) =>
  (skill) => {
    const origin = { kind: "source", source, path: "knots" };
    const draft = { ...draftOf("sync", body, files), origin };
    return sync(skill, { draft, treeFiles: draft.files, source, ...flags });
  };
const edited = (body, files) => (skill) =>
  publish(skill, { draft: draftOf("edit", body, files), merge: true });
const calibrated = (body, files) => (skill) =>
  publish(skill, { draft: draftOf("calibration", body, files), merge: true });
const archived = (skill) => archive(skill);

function given(...commands) {
  const recorded = (event) => ({ ...event, time: "", metadata: { actor: "ada" } });
  return commands.reduce(
    (skill, command) => decided(skill, command).map(recorded).reduce(evolveSkill, skill),
    undefined,
  );
}

const typesOf = (decision) => orRefuse(decision).map(({ type }) => type);

test("the same files again change nothing", () => {
  expect(synced("a")(given(synced("a")))).toEqual([]);
});

test("a skill that comes back is restored, with a version only if it changed", () => {
  const skill = given(synced("a"), archived);

  expect(typesOf(synced("a")(skill))).toEqual(["SkillRestored"]);
  expect(typesOf(synced("b")(skill))).toEqual(["SkillRestored", "NewVersion"]);
});

test.for([
  ["another source's", synced("a", { source: "other" })],
  ["a person's", edited("a")],
])("%s skill is out of reach even by force, until it is taken over", ([, made]) => {
  const skill = given(made);

  expect(synced("a", { force: true })(skill)).toMatchObject({ code: "name_taken" });
  expect(retire(skill, { source: "team", force: true })).toEqual([]);
  expect(given(made, synced("a", { takeOver: true })).source).toBe("team");
});

test("an edit made elsewhere is replaced or archived only by force", () => {
  const skill = given(synced("a"), edited("fixed"));

  expect(synced("a")(skill)).toMatchObject({ code: "stale" });
  expect(retire(skill, { source: "team", force: false })).toMatchObject({ code: "stale" });
  expect(typesOf(synced("a", { force: true })(skill))).toContain("NewVersion");
  expect(typesOf(retire(skill, { source: "team", force: true }))).toEqual(["SkillArchived"]);
});

test("an edit that was brought into the tree needs no force, then or later", () => {
  const skill = given(synced("a"), edited("fixed"), synced("fixed"));

  expect(typesOf(synced("later")(skill))).toContain("NewVersion");
});

test("triggers that were tuned here stop neither a sync that keeps them nor a deletion", () => {
  const skill = given(synced("a"), edited("a", TRIGGERS));

  expect(typesOf(synced("b", { files: TRIGGERS })(skill))).toContain("NewVersion");
  expect(typesOf(retire(skill, { source: "team", force: false }))).toEqual(["SkillArchived"]);
});

test("a tree with triggers of its own leaves a calibration alone until it changes", () => {
  const files = { "agents/skillplane.yaml": "triggers:\n  phrases: [hitch]\n" };
  const skill = given(synced("a", { files }), calibrated("a", TRIGGERS));

  expect(synced("a", { files })(skill)).toEqual([]);
  expect(synced("b", { files })(skill)).toMatchObject({ code: "stale" });
  expect(synced("a", { files, force: true })(skill)).not.toEqual([]);
});

test("a rename does not replace calibrated triggers with the tree's own, unless forced", () => {
  const files = { "agents/skillplane.yaml": "triggers:\n  phrases: [hitch]\n" };
  const predecessor = given(synced("a", { files }), calibrated("a", TRIGGERS));

  expect(synced("a", { files, predecessor })(undefined)).toMatchObject({ code: "stale" });
  expect(typesOf(synced("a", { files, predecessor, force: true })(undefined))).toEqual([
    "SkillRegistered",
    "SkillRenamed",
    "NewVersion",
  ]);
});
