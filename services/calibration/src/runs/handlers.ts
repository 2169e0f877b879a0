import { checkTeam } from "@skillplane/catalogue";
import { checkRenderSize, exactReference, orRefuse, type TestRun } from "@skillplane/contracts";
import { asText, render, variablesIn } from "@skillplane/selector";
import { type Handlers, type Platform, pageOf } from "@skillplane/service-kit";
import { distinctScenarios, scenarioOf } from "@skillplane/skill-format";
import { ownedSkill, versionOf } from "../lookup.ts";
import type { Tenants } from "../tenants.ts";
import type { WorkerThread } from "../worker/worker-thread.ts";
import { readWorkspace } from "../workspace/stream.ts";
import { areComparable, caseOf, compareCases } from "./cases.ts";
import type { Runs, StoredRun } from "./runs.ts";

export function runHandlers(
  platform: Platform,
  tenants: Tenants,
  runs: Runs,
  thread: WorkerThread,
): Handlers<"testRender" | "testSelection" | "startRun" | "reportRun" | "listRuns" | "getRun"> {
  async function describe(tenant: string, run: StoredRun): Promise<TestRun> {
    const results = await runs.casesOf(tenant, run);
    const { baseline: pinned } = await readWorkspace(platform, tenant, run.head.skill);
    if (!pinned) return { ...run.head, results, baseline: null };
    const baseline = await runs.get(tenant, pinned);
    if (!areComparable(baseline.head, run.head)) {
      const { id, scorer, reported } = baseline.head;
      return { ...run.head, results, baseline: null, ignoredBaseline: { id, scorer, reported } };
    }
    const before = await runs.casesOf(tenant, baseline);
    return { ...run.head, results, baseline: { run: pinned, ...compareCases(before, results) } };
  }

  return {
    testRender: async ({ ref, variables }, { tenant }) => {
      const { skill, version } = versionOf(await tenants.fresh(tenant), ref);
      const original = (await platform.store.blobs.get(tenant, version.contentDigest)).toString();
      checkRenderSize(original, variables);
      const { content, filled, unknown } = render(original, variables);
      return {
        ref: exactReference(skill.name, version.number),
        summary: version.fields.summary,
        original,
        content,
        detected: variablesIn(original),
        filled: Object.fromEntries(filled.map((name) => [name, asText(variables[name])])),
        unknown,
      };
    },

    testSelection: (input, { tenant }) => thread.run(tenant, "testSelection", input),

    startRun: async ({ ref, kind, scenarios: given, labels }, caller) => {
      const { skill, version } = versionOf(await tenants.fresh(caller.tenant), ref);
      orRefuse(checkTeam(caller, skill));
      const { results, ...seen } = await thread.run(caller.tenant, "runVersion", {
        ref: exactReference(skill.name, version.number),
        kind,
        scenarios: given && distinctScenarios(given.map((one) => scenarioOf(skill.name, one))),
      });
      const subject = { skill: skill.name, version: version.number, kind, ...seen, labels };
      const run = await runs.record(caller, { ...subject, reported: false }, results.map(caseOf));
      return describe(caller.tenant, run);
    },

    reportRun: async ({ name, version = null, kind, results, labels }, caller) => {
      ownedSkill(await tenants.fresh(caller.tenant), caller, name);
      const subject = { skill: name, version, kind, catalogueEvent: null, labels };
      const run = await runs.record(caller, { ...subject, reported: true }, results);
      return describe(caller.tenant, run);
    },

    listRuns: async ({ name, kind, limit, cursor }, { tenant }) => {
      const rows = await runs.list(tenant, { skill: name, kind, before: cursor }, limit + 1);
      const { items, nextCursor } = pageOf(rows, limit, ({ position }) => position);
      return { runs: items.map(({ head }) => head), nextCursor };
    },

    getRun: async ({ id }, { tenant }) => describe(tenant, await runs.get(tenant, id)),
  };
}
