import { includesScope, type Operation, operations, scopes } from "@skillplane/contracts";
import { strToU8, zipSync } from "fflate";
import { expect, inject } from "vitest";
import { z } from "zod";
import { skillMd } from "./files.ts";
import { furnishOwned, OWNED_BY_FINANCE, TARGET } from "./owned-skill.ts";
import { createTenant, type Tenant } from "./tenant.ts";
import { test } from "./test.ts";

/** Sends one operation, addressed to the tenant if the protocol can say so. */
export type Send = (
  operation: Operation,
  input: Record<string, unknown>,
  token: string | undefined,
) => Promise<{ status: number; text: string }>;

const SECRET = "marzipan";

const isRead = ({ scope, http }: Operation) => scope === "viewer" || http.method === "GET";

const all: [string, Operation][] = Object.entries(operations);

/** A value of the schema's shape that, wherever it can, names something of the tenant's. */
function sample(schema, known: Record<string, string>, field = "") {
  if ("const" in schema) return schema.const;
  if (schema.enum) return schema.enum[0];
  const [variant] = schema.anyOf ?? schema.oneOf ?? [];
  if (variant) return sample(variant, known, field);
  switch (schema.type) {
    case "object":
      return Object.fromEntries(
        Object.entries(schema.properties ?? {})
          .filter(([name]) => schema.required?.includes(name) || name in known)
          .map(([name, property]) => [name, sample(property, known, name)]),
      );
    case "array":
      return [sample(schema.items ?? {}, known, field)];
    case "integer":
    case "number":
      return 1;
    case "boolean":
      return true;
    default:
      return known[field] ?? TARGET;
  }
}

function inputFor(operation: Operation, known: Record<string, string> = {}) {
  return sample(z.toJSONSchema(operation.input, { io: "input" }), known);
}

async function furnish({ client, name }: Tenant) {
  await client.createSkill({ name: TARGET, summary: `A target of ${SECRET}.`, content: SECRET });
  await client.setAgent({ agent: TARGET, description: SECRET, bindings: [TARGET] });
  await client.enableSkill({ session: TARGET, name: TARGET });
  const { id } = await client.createToken({ scope: "viewer", name: SECRET });
  return { tenant: name, from: name, id };
}

const stateOf = ({ client }: Tenant) =>
  Promise.all([
    client.getSkill({ ref: TARGET }),
    client.listSkills({ status: "all" }),
    client.listAgents(),
    client.listTokens(),
    client.listOffersMade(),
    client.getSession({ session: TARGET }),
  ]);

/** The writes that another team may make, since none changes the skill. Any other must be refused. */
const OPEN_TO_OTHER_TEAMS = new Set([
  // Using a skill.
  ...["setAgent", "pinToAgent", "bindSkill", "unbindSkill"],
  ...["startExecution", "finishExecution", "recordExecutions", "scoreExecution", "reportMessage"],
  ...["updateSession", "deleteSession", "enableSkill", "disableSkill", "eraseSessionPayloads"],
  ...["replaySelection", "reportMiss", "eraseMisses"],
  // It writes nothing.
  "previewChange",
  // It leaves other teams' skills out.
  "calibrateAll",
]);

/** The writes that are refused before a skill's team is looked at, and how. */
const OTHER_REFUSALS = {
  createSkill: "name_taken",
  publishSkill: "name_taken",
  importSkills: "name_taken",
  importArchive: "name_taken",
  adoptSkill: "name_taken",
  syncSkills: "not bound to",
  pruneSource: "not bound to",
  configureSource: "not bound to",
};

/** Input that is valid and aims at the team's skill, where a sample of the schema is not enough. */
function aimedInputs(ids: Record<string, string>, offeredBy: string) {
  const text = skillMd(TARGET);
  const files = [{ path: "SKILL.md", data: btoa(text) }];
  const archive = Buffer.from(zipSync({ "SKILL.md": strToU8(text) })).toString("base64");
  const cases = JSON.stringify([{ query: "my hotel", should_trigger: true }]);
  return {
    publishSkill: { files },
    importSkills: { skills: [{ files }] },
    importArchive: { archive },
    syncSkills: { skills: [{ files, path: TARGET }] },
    adoptSkill: { from: offeredBy },
    registerSkill: { version: "2.0.0" },
    importScenarios: { name: TARGET, fileName: "cases.json", data: btoa(cases) },
    removeScenario: { id: ids.scenario },
    acceptReport: { id: ids.report },
    dismissReport: { id: ids.report },
    acceptReportGroup: { id: ids.group },
    dismissReportGroup: { id: ids.group },
    pinBaseline: { run: ids.run },
    applyJob: { id: ids.job },
    reviewJob: { id: ids.job },
    cancelJob: { id: ids.job },
  };
}

/** The access rules, tried on whatever `operations` holds. */
export function testEveryOperation(connect: (tenant: Tenant) => Send | Promise<Send>) {
  test("every operation refuses a call with no token", async ({ tenant }) => {
    const send = await connect(tenant);
    for (const [key, operation] of all) {
      const { status } = await send(operation, inputFor(operation), undefined);
      expect.soft(status, key).toBe(401);
    }
  });

  test("every operation refuses each scope below its own", async ({ tenant }) => {
    const send = await connect(tenant);
    for (const [rank, scope] of scopes.slice(0, -1).entries()) {
      const token = await tenant.tokenFor(scope);
      for (const [key, operation] of all) {
        if (scopes.indexOf(operation.scope) <= rank) continue;
        const { status, text } = await send(operation, inputFor(operation), token);
        expect.soft(status, `${key} as ${scope}`).toBe(403);
        // By name, so that a route that hides another cannot pass for it.
        expect.soft(text).toContain(`${operation.name} needs the ${operation.scope} scope`);
      }
    }
  });

  test("no operation lets another tenant's admin read or change anything", async ({ tenant }) => {
    const send = await connect(tenant);
    const known = await furnish(tenant);
    const before = await stateOf(tenant);
    const own = await send(operations.loadSkill, inputFor(operations.loadSkill), tenant.token);
    expect(own.text).toContain(SECRET);

    let stranger = await createTenant(inject("system"));
    for (const [key, operation] of all) {
      const { status, text } = await send(operation, inputFor(operation, known), stranger.token);
      expect.soft(text, key).not.toContain(SECRET);
      expect.soft(status, key).toBeLessThan(500);
      // What a write made in its own tenant would stand in for the target from here on.
      const wrote = status < 300 && operation.http.method !== "GET";
      if (wrote) stranger = await createTenant(inject("system"));
    }

    expect(await stateOf(tenant)).toEqual(before);
  });

  test("no operation lets another team's operator change a skill", async ({ tenant }) => {
    const send = await connect(tenant);
    const { ids, state } = await furnishOwned(tenant);
    const offering = await createTenant(inject("system"));
    await offering.client.createSkill({ name: TARGET, summary: "An offer.", content: "Take it." });
    await offering.client.offerSkill({ name: TARGET, to: [tenant.name] });
    const aimed = aimedInputs(ids, offering.name);
    const { token } = await tenant.member("intern", ["marketing"]);
    const before = await state();

    for (const [key, operation] of all) {
      if (!includesScope("operator", operation.scope)) continue;
      const { status, text } = await send(
        operation,
        { ...inputFor(operation), ...aimed[key] },
        token,
      );
      if (isRead(operation) || OPEN_TO_OTHER_TEAMS.has(key)) {
        expect.soft(text, key).not.toContain(OWNED_BY_FINANCE);
      } else if (key in OTHER_REFUSALS) {
        expect.soft(text, key).toContain(OTHER_REFUSALS[key]);
      } else {
        expect.soft(text, key).toContain(OWNED_BY_FINANCE);
        expect.soft(status, key).toBe(403);
      }
    }

    expect(await state()).toEqual(before);
  });
}
