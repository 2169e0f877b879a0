import { evolveSkill } from "@skillplane/catalogue";
import { DEFAULT_POLICY, orRefuse } from "@skillplane/contracts";
import { describe, expect, test } from "vitest";
import { eventsOf } from "../gate/rules.ts";
import { holdCurrent } from "../labels/rules.ts";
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

/** The version that the command makes waits for approval, and is rejected. */
const rejected = (command) => (skill) => {
  const events = eventsOf(skill, orRefuse(command(skill)), { ...DEFAULT_POLICY, approvals: 1 });
  const { name, number } = events.at(-1).data;
  return [...events, { type: "SkillVersionRejected", data: { name, number, reason: "Wrong." } }];
};

test.for([
  ["a later version", [synced("a"), rejected(synced("b"))]],
  ["the first version", [rejected(synced("b"))]],
  ["two versions", [synced("a"), rejected(synced("b")), rejected(synced("c"))]],
])("after the rejection of %s, only a changed tree makes a version", ([, history]) => {
  const skill = given(...history);

  expect(synced("b")(skill)).toEqual([]);
  expect(synced("b", { force: true })(skill)).toEqual([]);
  expect(typesOf(synced("d")(skill))).toEqual(["NewVersion"]);
  expect(typesOf(retire(skill, { source: "team", force: false }))).toEqual(["SkillArchived"]);
});

test("a tree that goes back to what serves, after a rejection, is unchanged", () => {
  expect(synced("a")(given(synced("a"), rejected(synced("b"))))).toEqual([]);
});

test.for([
  ["a released", synced("a")],
  ["a rejected", rejected(synced("a"))],
])("a rejected calibration of %s version does not block a sync", ([, first]) => {
  const skill = given(first, rejected(calibrated("a", TRIGGERS)));

  expect(synced("a")(skill)).toEqual([]);
  expect(typesOf(synced("b")(skill))).toEqual(["NewVersion"]);
});

test.for(["a", "b"])("beside a rejected sync, a calibration of %s is no edit", (body) => {
  const skill = given(synced("a"), rejected(synced("b")), calibrated(body, TRIGGERS));

  expect(typesOf(synced("c", { files: TRIGGERS })(skill))).toEqual(["NewVersion"]);
});

test("a rejected sync does not hide an edit made elsewhere", () => {
  const skill = given(synced("a"), rejected(synced("b")), edited("fixed"));

  expect(synced("c")(skill)).toMatchObject({ code: "stale" });
});

test("a held skill is not renamed, even by force", () => {
  const predecessor = given(synced("a"), (skill) => holdCurrent(skill, undefined));

  expect(synced("a", { predecessor, force: true })(undefined)).toMatchObject({ code: "held" });
});

describe("after a pull", () => {
  const yaml = (phrases: string) => ({
    "agents/skillplane.yaml": `# Ours.\ntriggers:\n  phrases: [${phrases}]\n`,
  });
  const history = [synced("a", { files: yaml("hitch") }), calibrated("a", yaml('"hitch", "bend"'))];
  const pulling = (body: string, phrases: string, flags = {}) =>
    synced(body, { files: yaml(phrases), pulled: { onlyTriggers: true }, ...flags });

  test("the server's triggers in other bytes make no version, and are noted once", () => {
    const pulled = pulling("a", "bend, hitch");
    const noted = [{ type: "SkillTriggersPulled", data: { name: "knots", number: 2 } }];

    expect(pulled(given(...history))).toEqual(noted);
    expect(pulling("a", "bend, hitch", { force: true })(given(...history))).toEqual(noted);
    expect(pulled(given(...history, pulled))).toEqual([]);
  });

  test.for([
    ["a further trigger", pulling("a", "hitch, bend, loop")],
    ["other instructions", pulling("b", "hitch, bend")],
    ["a new comment", pulling("a", "hitch, bend", { pulled: { onlyTriggers: false } })],
  ])("%s makes a version, and needs no force", ([, command]) => {
    expect(typesOf(command(given(...history)))).toEqual(["NewVersion"]);
  });

  test("a pulled trigger can be deleted in the tree once a sync has seen it there", () => {
    const skill = given(...history, pulling("a", "hitch, bend"));

    expect(typesOf(pulling("a", "hitch")(skill))).toEqual(["NewVersion"]);
    expect(typesOf(pulling("b", "loop")(skill))).toEqual(["NewVersion"]);
  });

  test("a later calibration is left alone, and is not lost to a change", () => {
    const skill = given(...history, calibrated("a", yaml("hitch, bend, loop")));

    expect(typesOf(pulling("a", "hitch, bend")(skill))).toEqual(["SkillTriggersPulled"]);
    expect(pulling("b", "hitch, bend")(skill)).toMatchObject({ code: "stale" });
  });

  test("rejected triggers are not the server's, so in the tree they make a version", () => {
    const skill = given(history[0], rejected(history[1]));

    expect(typesOf(pulling("a", "hitch, bend")(skill))).toEqual(["NewVersion"]);
  });

  test("pulled triggers do not cover up an edit of the instructions", () => {
    const skill = given(history[0], edited("fixed", yaml("hitch, bend")));

    expect(pulling("a", "hitch, bend")(skill)).toMatchObject({ code: "stale" });
  });

  test("scenario files make a version unless the server knows all their news", () => {
    const files = { "evals/a.jsonl": '{"query": "tie it", "should_trigger": true}' };
    const skill = given(synced("a"));

    expect(synced("a", { files, pulled: { onlyKnownScenarios: true } })(skill)).toEqual([]);
    expect(typesOf(synced("a", { files })(skill))).toEqual(["NewVersion"]);
  });
});
