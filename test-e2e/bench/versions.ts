import type { Client } from "@skillplane/client";
import { startEmbedded } from "../support/systems.ts";
import { createTenant, type Tenant } from "../support/tenant.ts";
import { median, medianMs, perSecond, report } from "./measure.ts";

const ROUNDS = 5;
const RUNS = 20;
const NAME = "subject";
const BODY = "A line of instructions that every version has.\n".repeat(100);

type Work = (client: Client, run: number) => Promise<unknown>;

/** Every answer is the same size at each scale. No two ranges in a round are the same. */
const reads: Record<string, Work> = {
  "list skills": (client) => client.listSkills({ limit: 100 }),
  "list by a rare tag": (client) => client.listSkills({ tag: "rare" }),
  "list archived skills": (client) => client.listSkills({ status: "archived" }),
  "list versions": (client) => client.listVersions({ name: NAME, limit: 10 }),
  "resolve a name": (client) => client.getSkill({ ref: NAME }),
  "resolve a semver": (client) => client.getSkill({ ref: `${NAME}@1.10.0` }),
  "resolve a range": (client, run) => client.getSkill({ ref: `${NAME}@^1 <1.5.${run}` }),
  diff: (client) => client.diffVersions({ name: NAME, from: 2 }),
  audit: (client) => client.auditSkill({ name: NAME, limit: 10 }),
};

/** The registry's reads through the SDK, on an embedded server. */
export async function benchVersions(): Promise<void> {
  const system = await startEmbedded();
  try {
    const small = await tenantWith(await createTenant(system.address), 1_000, 10);
    const manySkills = await tenantWith(await createTenant(system.address), 10_000, 10);
    const manyVersions = await tenantWith(await createTenant(system.address), 1_000, 1_000);

    let edits = 0;
    const edit: Work = (client) => client.reviseSkill({ name: NAME, content: BODY + edits++ });
    const rows = {};
    for (const [name, work] of Object.entries({ ...reads, "write a version": edit })) {
      const [base, skills, versions] = await inTurns([small, manySkills, manyVersions], work);
      rows[name] = {
        "base (ms)": base,
        "10,000 skills ÷ base": skills / base,
        "1,000 versions ÷ base": versions / base,
      };
    }
    report("The registry, from a base of 1,000 skills and 10 versions of one", rows);
  } finally {
    await system.stop();
  }
}

async function tenantWith({ client }: Tenant, skills: number, versions: number): Promise<Client> {
  await perSecond(skills - 1, 64, (number) =>
    client.createSkill({ name: `skill-${number}`, summary: `Does ${number}.`, content: "Steps." }),
  );
  const first = { summary: "Has a history.", content: BODY, tags: ["rare"] };
  await client.createSkill({ name: NAME, ...first });
  for (let number = 2; number <= versions; number++) {
    await client.reviseSkill({ name: NAME, content: BODY + number, version: `1.${number}.0` });
  }
  return client;
}

/** The tenants take turns, so that a busy moment of the machine falls on all of them. */
async function inTurns(clients: Client[], work: Work): Promise<number[]> {
  const times = clients.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [place, client] of clients.entries()) {
      times[place].push(await medianMs(RUNS, (run) => work(client, run)));
    }
  }
  return times.map(median);
}
