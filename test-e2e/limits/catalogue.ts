import { formatBytes, limits } from "@skillplane/contracts";
import { expect } from "vitest";
import { bread, tea } from "../support/skills.ts";
import type { Tenant } from "../support/tenant.ts";
import { packed, zeros } from "./bombs.ts";
import { importZip, refuses, refusesZip, type Trials, times, x } from "./trial.ts";

export const MAX_SKILLS = 20;
export const MAX_STORAGE_MIB = 16;
const { name } = tea;

async function diffOmits(tenant: Tenant, before: string, after: string) {
  for (const text of [before, after]) await importZip(tenant, { "big/notes.txt": packed(text) });
  const { files } = await tenant.client.diffVersions({ name: "big" });
  expect(files.map(({ omitted }) => omitted)).toEqual(["too_large"]);
}

export const catalogueTrials: Trials = {
  async skillsPerTenant({ client }) {
    await Promise.all(
      times(MAX_SKILLS - 1, (n) => client.createSkill({ ...bread, name: `s${n}` })),
    );
    await refuses(client.createSkill({ ...tea, name: "one-more" }), `${MAX_SKILLS} skills`);
  },
  async storagePerTenant(tenant, _, newTenant) {
    const stores = async (who: Tenant, entries) =>
      expect((await importZip(who, entries))[0].error).toBeNull();
    const [first, second] = [zeros(MAX_STORAGE_MIB / 2), zeros(MAX_STORAGE_MIB / 2 + 1)];
    await stores(tenant, { "big/zeros": first });
    await stores(tenant, { "big/zeros": first, "big/notes.txt": packed("A file counts once.") });

    await refusesZip(tenant, { "big/zeros": second }, `${MAX_STORAGE_MIB} MiB (SKILLPLANE_MAX_`);
    await stores(await newTenant(), { "big/zeros": second });
    await tenant.client.rollbackSkill({ name: "big" });

    await stores(tenant, { "big/notes.txt": packed("Smaller.") });
    for (const version of ["1", "2", "3"]) {
      await tenant.client.purgeVersion({ name: "big", version, reason: "Too large." });
    }
    await stores(tenant, { "big/zeros": second });
  },
  async renderBytes({ client }) {
    await client.reviseSkill({ name, content: "{{a}}".repeat(1000) });
    // JSON takes six bytes for each of these.
    const variables = { a: "\u0001".repeat(limits.renderBytes / 1000 / 5) };
    const fitting = { a: x(Math.floor(limits.renderBytes / 1000) - 2) };
    expect((await client.render({ ref: name, variables: fitting })).filled).toEqual(["a"]);
    await refuses(client.render({ ref: name, variables }), formatBytes(limits.renderBytes));
    await refuses(client.testRender({ ref: name, variables }), formatBytes(limits.renderBytes));
  },
  skillsPerAgent: ({ client }) => {
    const bindings = times(limits.skillsPerAgent + 1, (n) => `s${n}`);
    return refuses(client.setAgent({ agent: "busy", bindings }), limits.skillsPerAgent);
  },
  nameCharacters: ({ client }) =>
    refuses(
      client.createSkill({ ...tea, name: x(limits.nameCharacters + 1) }),
      limits.nameCharacters,
    ),
  async labelsPerSkill({ client }) {
    const label = (n: number) => client.setLabel({ name, label: `label-${n}`, version: 1 });
    // The first is `current`.
    for (let n = 2; n <= limits.labelsPerSkill; n++) await label(n);
    await refuses(label(0), limits.labelsPerSkill);
  },
  glossaryTermsPerSkill: ({ client }) => {
    const terms = times(limits.glossaryTermsPerSkill + 1, (n) => [`term${n}`, "tea"]);
    const triggers = { glossary: Object.fromEntries(terms) };
    return refuses(client.reviseSkill({ name, triggers }), limits.glossaryTermsPerSkill);
  },
  glossaryTermCharacters: ({ client }) => {
    const triggers = { glossary: { [x(limits.glossaryTermCharacters + 1)]: "tea" } };
    return refuses(client.reviseSkill({ name, triggers }), limits.glossaryTermCharacters);
  },
  glossaryMeaningCharacters: ({ client }) => {
    const triggers = { glossary: { cuppa: x(limits.glossaryMeaningCharacters + 1) } };
    return refuses(client.reviseSkill({ name, triggers }), limits.glossaryMeaningCharacters);
  },
  diffBytes: (tenant) => diffOmits(tenant, x(limits.diffBytes / 2), x(limits.diffBytes / 2 + 1)),
  diffLines: (tenant) => diffOmits(tenant, "x", "\n".repeat(limits.diffLines - 1)),
  diffMilliseconds: (tenant) => {
    const lines = times(45_000, (n) => `${n}\n`);
    return diffOmits(tenant, lines.join(""), lines.toReversed().join(""));
  },
  async auditValueCharacters({ client }) {
    await client.reviseSkill({ name, description: x(limits.auditValueCharacters) });
    expect((await client.auditSkill({ name })).entries[0].omitted).toEqual(["details"]);
  },
  summaryCharacters: ({ client }) =>
    refuses(
      client.reviseSkill({ name, summary: x(limits.summaryCharacters + 1) }),
      limits.summaryCharacters,
    ),
  metadataBytes: ({ client }) =>
    refuses(
      client.reviseSkill({ name, metadata: { note: x(limits.metadataBytes) } }),
      formatBytes(limits.metadataBytes),
    ),
  selectionMessageBytes: ({ client }) =>
    refuses(
      client.select({ message: x(limits.selectionMessageBytes + 1) }),
      formatBytes(limits.selectionMessageBytes),
    ),
};
