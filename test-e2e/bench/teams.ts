import type { Client } from "@skillplane/client";
import { startEmbedded } from "../support/systems.ts";
import { createTenant, type Tenant } from "../support/tenant.ts";
import { median, perSecond, report, timed } from "./measure.ts";

const SKILLS = 10_000;
const TEAMS = Array.from({ length: 200 }, (_, number) => `team-${number}`);
const RUNS = 1000;

type Work = (client: Client, run: number, hasTeams: boolean) => Promise<unknown>;

/** Each team has every 200th skill, and so does each tag, so a list of either is as long. */
const works: Record<string, Work> = {
  "write a version": (client, run) =>
    client.reviseSkill({ name: `skill-${(run * 7) % SKILLS}`, content: `Step ${run}.` }),
  "set a label": (client, run) =>
    client.setLabel({ name: `skill-${(run * 11) % SKILLS}`, label: "production", version: 1 }),
  "list skills": (client) => client.listSkills({ limit: 100 }),
  "list a team's, against a tag's": (client, run, hasTeams) => {
    const value = TEAMS[run % TEAMS.length];
    return client.listSkills(hasTeams ? { team: value } : { tag: value });
  },
};

/**
 * What ownership costs. In one tenant no skill has a team, and an admin calls, whom every check
 * lets through at once. In the other each has one, and the caller is in all 200.
 */
export async function benchTeams(): Promise<void> {
  const system = await startEmbedded();
  try {
    const plain = await createTenant(system.address);
    const owned = await createTenant(system.address);
    await fill([plain.client]);
    await fill(await oneMemberOfEach(owned));
    const { client: member } = await owned.member("member", TEAMS);

    const rows = {};
    for (const [name, work] of Object.entries(works)) {
      const without: number[] = [];
      const withTeams: number[] = [];
      // They take turns, and take turns to go first, so that the machine's noise falls on both.
      for (let run = 0; run < RUNS; run++) {
        const turns = [
          async () => without.push(await timed(() => work(plain.client, run, false))),
          async () => withTeams.push(await timed(() => work(member, run, true))),
        ];
        for (const turn of run % 2 === 0 ? turns : turns.toReversed()) await turn();
      }
      rows[name] = {
        "no teams (ms)": median(without),
        "200 teams (ms)": median(withTeams),
        ratio: median(withTeams) / median(without),
      };
    }
    report("Ownership checks, among 10,000 skills", rows);
  } finally {
    await system.stop();
  }
}

async function oneMemberOfEach(tenant: Tenant): Promise<Client[]> {
  const clients: Client[] = [];
  for (const team of TEAMS) clients.push((await tenant.member("member", [team])).client);
  return clients;
}

async function fill(authors: Client[]): Promise<void> {
  await perSecond(SKILLS, 64, (number) =>
    authors[number % authors.length].createSkill({
      name: `skill-${number}`,
      summary: `Does ${number}.`,
      content: "Steps.",
      tags: [TEAMS[number % TEAMS.length]],
    }),
  );
}
