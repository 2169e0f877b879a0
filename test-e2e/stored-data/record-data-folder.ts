// Has a release fill a data folder, and keeps it with that release's own answers about it. 0.1.0's:
//   git clone . ../old && (cd ../old && git checkout a9f8b57 && npm ci && npm run build)
//   npm run record:data-folder -- 0.1.0 ../old/dist/skillplane.js
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { type Client, createClient } from "@skillplane/client";
import { isOutstanding } from "@skillplane/contracts";
import { freePort } from "@skillplane/test-servers";
import { punctures } from "../support/calibration.ts";
import { launch, untilReady } from "../support/processes.ts";
import { asks, bike, tea } from "../support/skills.ts";
import { ANSWERS, DATA_FOLDERS, KEEP_ALL, pack, readEverything } from "./data-folder.ts";
import { BACKUPS, FIXTURE_TOKEN } from "./fixture.ts";
import { until } from "./history.ts";

/** The release's backup brings every type of event. This adds its rows, and work that waits. */
async function use(client: Client) {
  await client.select({ session: "before", message: asks.bike });
  await client.setSessionDefaults({ keepMessages: true });
  await client.updateSession({ session: "ann", disabled: [bike.name] });
  await client.select({ session: "ann", message: asks.tea });
  await client.startExecution({ ref: tea.name, executionId: "ann", session: "ann", inputs: {} });
  await client.finishExecution({ executionId: "ann", outputs: { for: "Ann Lee" } });

  const report = { name: tea.name, shouldSelect: true };
  await client.reportMessage({ ...report, message: "a cuppa for Ann Lee" });
  for (const how of ["powder", "latte", "at home", "properly", "quickly", "without clumps"]) {
    const { id } = await client.reportMessage({ ...report, message: `whisk matcha ${how}` });
    await client.acceptReport({ id });
  }
  await client.startRun({ ref: tea.name });
  const { id } = await client.calibrate({ name: tea.name });
  await until(async () => !isOutstanding(await client.getJob({ id })));

  await client.setPolicy({ releaseGate: true });
  const triggers = { examples: [], phrases: [], counterExamples: punctures };
  await client.reviseSkill({ name: bike.name, triggers });
  await until(async () => (await client.getImpact({ ref: bike.name })).status === "failed");
}

const [version, bin] = process.argv.slice(2);
const home = mkdtempSync(join(tmpdir(), "skillplane-fixture-"));
const port = await freePort();
const backup = join(BACKUPS, `${version}.jsonl.gz`);
const args = ["serve", "--port", String(port), "--data", join(home, "data"), "--restore", backup];
const env = { SKILLPLANE_HOME: home, SKILLPLANE_ADMIN_TOKEN: FIXTURE_TOKEN, ...KEEP_ALL };
const server = await untilReady(launch(args, { env, bin: resolve(bin) }), port);

try {
  const client = createClient({ url: server.url, token: FIXTURE_TOKEN });
  await use(client);
  writeFileSync(join(home, ANSWERS), JSON.stringify(await readEverything(client)));
  await server.stop();
  mkdirSync(DATA_FOLDERS, { recursive: true });
  pack(home, join(DATA_FOLDERS, `${version}.tar.br`));
} finally {
  await server.stop();
  rmSync(home, { recursive: true });
}
