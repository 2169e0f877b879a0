import { formatBytes, limits } from "@skillplane/contracts";
import { expect } from "vitest";
import { tea } from "../support/skills.ts";
import { refuses, type Trials, times, x } from "./trial.ts";

const { name } = tea;

const scenario = (message: string) => ({ kind: "selection" as const, message, shouldSelect: true });

export const calibrationTrials: Trials = {
  scenariosPerSkill: ({ client }) => {
    const scenarios = times(limits.scenariosPerSkill + 1, (n) => scenario(`cup ${n}`));
    return refuses(client.addScenarios({ name, scenarios }), limits.scenariosPerSkill);
  },
  async scenarioBytesPerSkill({ client }) {
    const long = (n: number) => `${n} `.padEnd(limits.scenarioCharacters, "x");
    const fitting = Math.floor(limits.scenarioBytesPerSkill / JSON.stringify(long(0)).length);
    const add = (...messages: string[]) =>
      client.addScenarios({ name, scenarios: messages.map(scenario) });
    await add(...times(fitting - 1, long));
    // The log withholds an accepted report's message, which has to count all the same.
    const { id } = await client.reportMessage({ name, message: long(-1), shouldSelect: true });
    await client.acceptReport({ id });

    await refuses(add(long(fitting)), formatBytes(limits.scenarioBytesPerSkill));

    const run = await client.startRun({ ref: name });
    const { results } = await client.getRun({ id: run.id });
    expect(results.map((one) => one.name)).toEqual([...times(fitting - 1, long), long(-1)]);
  },
  async reportsPerTenant({ client, name: tenant }, database) {
    const report = (message: string) => client.reportMessage({ name, message, shouldSelect: true });
    await database.query(
      `insert into calibration.reports
         (tenant, id, skill, message, should_select, times, reported_by, reported_at)
       select $1, n, $2, n, true, 1, 'ada', now() from generate_series(2, $3) n`,
      [tenant, name, limits.reportsPerTenant],
    );
    await report("the last");
    await refuses(report("one more"), limits.reportsPerTenant);
  },
  scenarioCharacters: ({ client }) => {
    const scenarios = [scenario(x(limits.scenarioCharacters + 1))];
    return refuses(client.addScenarios({ name, scenarios }), limits.scenarioCharacters);
  },
  scenariosPerFile: ({ client }) => {
    const rows = times(limits.scenariosPerFile + 1, (n) => `cup ${n},true\n`);
    const data = Buffer.from(`query,should_trigger\n${rows.join("")}`).toString("base64");
    const file = { name, fileName: "cases.csv", data };
    return refuses(client.importScenarios(file), `${limits.scenariosPerFile} scenarios`);
  },
  scenarioFileBytes: ({ client }) => {
    const data = Buffer.alloc(limits.scenarioFileBytes + 1, " ").toString("base64");
    const file = { name, fileName: "cases.csv", data };
    return refuses(client.importScenarios(file), formatBytes(limits.scenarioFileBytes));
  },
};
