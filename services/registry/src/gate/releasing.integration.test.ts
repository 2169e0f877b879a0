import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createDataDir } from "@skillplane/event-store/testing";
import {
  createLogger,
  Lifecycle,
  openPlatform,
  readConfig,
  systemActor,
} from "@skillplane/service-kit";
import { editSkill } from "@skillplane/skill-format";
import { afterAll, beforeAll, expect, test } from "vitest";
import { policyHandlers } from "../governance/policy.ts";
import { labelHandlers } from "../labels/handlers.ts";
import { prepare } from "../skills/prepare.ts";
import { create, revise } from "../skills/rules.ts";
import { Skills } from "../skills/skills.ts";
import { releaseOnPassingChecks } from "./releasing.ts";
import { ValidChecks } from "./valid-checks.ts";

const config = readConfig({});
const logger = createLogger(config);
const lifecycle = new Lifecycle(logger);
const dataDir = mkdtempSync(join(tmpdir(), "skillplane-gate-"));
const shared = { platform: undefined, skills: undefined };

beforeAll(async () => {
  await createDataDir(join(dataDir, "database"));
  shared.platform = await openPlatform({ config, logger, lifecycle, dataDir });
  shared.skills = new Skills(shared.platform, []);
});

afterAll(async () => {
  await lifecycle.stop();
  rmSync(dataDir, { recursive: true });
});

/** Starts a replica's gate with nothing in memory, and stops it once it has read every check. */
async function runReplica() {
  const checks = new ValidChecks();
  const skills = new Skills(shared.platform, [checks]);
  const gate = releaseOnPassingChecks(shared.platform.events, skills, checks);
  await gate.catchUp();
  await gate.stop();
  await skills.follower.stop();
}

async function gatedTenant(...names) {
  const { platform, skills } = shared;
  const actor = systemActor(randomUUID());
  const handlers = labelHandlers(skills);
  // Not through the authoring handlers, whose worker thread exists only in a build.
  const write = (name, content, details = {}) => {
    const { draft, blobs } = prepare(editSkill([], { name, summary: name, content }), "edit");
    return skills.change(actor, name, (skill) => ({
      proposal: skill
        ? revise(skill, { draft, details })
        : create(skill, { draft, details: draft.statedDetails }),
      blobs,
    }));
  };
  await policyHandlers(platform).setPolicy({ releaseGate: true }, actor);
  for (const name of names) await write(name, "");
  const catalogue = () => skills.catalogue(actor.tenant);

  return {
    write,
    call: (operation, input) => handlers[operation](input, actor),
    lastEvent: async () => (await catalogue()).lastEvent.id,
    current: async () =>
      [...(await catalogue()).skills.values()]
        .filter(({ labels }) => labels.has("current"))
        .map(({ name }) => name),
    eventsOf: (name) => platform.events.read(`skill/${actor.tenant}/${name}`),
    removeScenario: async () => {
      const event = { type: "ScenarioRemoved", data: { skill: names[0], id: "1" } };
      const stream = `scenarios/${actor.tenant}/${names[0]}`;
      return (await platform.events.run({ stream, actor, decide: () => [event] })).appended[0].id;
    },
    checked: (id, catalogueEvent, verdicts, scenarioEvent = null) => {
      const versions = Object.entries(verdicts).map(([name, passed]) => {
        return { name, number: 1, passed, regressions: passed ? 0 : 1, fixes: 0 };
      });
      const event = {
        type: "ImpactChecked",
        data: { id, catalogueEvent, scenarioEvent, versions },
      };
      return platform.events.run({
        stream: `impact/${actor.tenant}`,
        actor,
        decide: () => [event],
      });
    },
  };
}

test("racing replicas, and a restart, release each passed version once", async () => {
  const tenant = await gatedTenant("a", "b", "c");
  await tenant.checked("one", await tenant.lastEvent(), { a: true, b: true, c: false, no: true });

  await Promise.all([runReplica(), runReplica(), runReplica()]);
  await runReplica();

  expect(await tenant.current()).toEqual(["a", "b"]);
  expect((await tenant.eventsOf("a")).slice(2)).toMatchObject([
    { type: "SkillVersionReleased", data: { check: "one" } },
    { type: "SkillLabelled", data: { label: "current" } },
  ]);
});

test("a check outlives its own releases, but not another check's", async () => {
  const tenant = await gatedTenant("a", "b", "c");
  const seen = await tenant.lastEvent();
  await tenant.checked("one", seen, { a: true });
  await runReplica();

  await tenant.checked("one", seen, { b: true });
  await tenant.checked("two", seen, { c: true });
  await runReplica();

  expect(await tenant.current()).toEqual(["a", "b"]);
});

test("a change to what is scored voids a check, until the next one", async () => {
  const tenant = await gatedTenant("a", "b");
  const seen = await tenant.lastEvent();
  await tenant.call("releaseVersion", { name: "b", version: "1", reason: "Urgent." });

  await tenant.checked("one", seen, { a: true });
  await runReplica();
  expect(await tenant.current()).toEqual(["b"]);

  await tenant.checked("two", await tenant.lastEvent(), { a: true });
  await runReplica();
  expect(await tenant.current()).toEqual(["a", "b"]);
});

test("a change of scenarios voids a check too", async () => {
  const tenant = await gatedTenant("a");
  const seen = await tenant.lastEvent();
  await tenant.checked("one", seen, { a: true });
  const scenarioEvent = await tenant.removeScenario();

  await runReplica();
  expect(await tenant.current()).toEqual([]);

  await tenant.checked("two", seen, { a: true }, scenarioEvent);
  await runReplica();
  expect(await tenant.current()).toEqual(["a"]);
});

test("a change that nothing scores leaves a check standing", async () => {
  const tenant = await gatedTenant("a", "b");
  const seen = await tenant.lastEvent();
  await tenant.write("b", "Also gated.", { tags: ["new"] });

  await tenant.checked("one", seen, { a: true });
  await runReplica();

  expect(await tenant.current()).toEqual(["a"]);
});
