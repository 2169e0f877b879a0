import { endOf, should } from "./calibration.ts";
import type { Tenant } from "./tenant.ts";

/** The name of the tenant's skill, agent and session, so that any field can point at them. */
export const TARGET = "target";
export const OWNED_BY_FINANCE = 'belongs to the team \\"finance\\"';

/** A skill of the team `finance`, with one of everything that a write could be aimed at. */
export async function furnishOwned(tenant: Tenant) {
  const { client } = await tenant.member("fay", ["finance"]);
  const name = TARGET;
  await client.createSkill({ name, summary: "Claim an expense.", content: "Up to 50." });
  await client.reviseSkill({ name, content: "Up to 60." });
  await client.setLabel({ name, label: TARGET, version: 2 });
  await client.holdCurrent({ name });
  await client.setAgent({ agent: TARGET, bindings: [name] });
  const { scenarios } = await client.addScenarios({ name, scenarios: should(["claim my lunch"]) });
  const report = await client.reportMessage({ name, message: "my taxi", shouldSelect: true });
  const [group] = (await client.listReportGroups({ name })).groups;
  const run = await client.startRun({ ref: name });
  const job = await endOf(client, await client.calibrate({ name }));
  await tenant.client.setPolicy({ approvals: 1 });
  await client.reviseSkill({ name, content: "Up to 70." });

  return {
    ids: {
      scenario: scenarios[0].id,
      report: report.id,
      group: group.id,
      run: run.id,
      job: job.id,
    },
    /** All that belongs to the team. Anyone may bind the skill, and report a message about it. */
    state: async () => ({
      history: (await client.auditSkill({ name, limit: 100 })).entries.filter(
        ({ type }) => type !== "SkillBound" && type !== "SkillUnbound",
      ),
      job: await client.getJob({ id: job.id }),
      report: (await client.listReports({ name })).reports.find(({ id }) => id === report.id),
    }),
  };
}
