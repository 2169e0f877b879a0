import { join } from "node:path";
import { createClient } from "@skillplane/client";
import { events } from "@skillplane/contracts";
import { startMockModel } from "@skillplane/test-servers";
import { run } from "../support/processes.ts";
import { startEmbedded } from "../support/systems.ts";
import { BACKUPS, entriesOf, FIXTURE_TOKEN } from "./fixture.ts";
import {
  useAccess,
  useCalibration,
  useCatalogue,
  useExecutions,
  useSources,
  useTeams,
} from "./history.ts";

const { version } = (await run(["--version", "--json"])).json;
const file = join(BACKUPS, `${version}.jsonl.gz`);
const model = await startMockModel();
const system = await startEmbedded({
  SKILLPLANE_ADMIN_TOKEN: FIXTURE_TOKEN,
  SKILLPLANE_MODEL: "mock",
  SKILLPLANE_MODEL_URL: model.url,
  SKILLPLANE_MODEL_TIMEOUT_SECONDS: "5",
});

try {
  const { url } = system.address;
  const client = createClient({ url, token: FIXTURE_TOKEN });
  await useCatalogue(client);
  await useAccess(client, url);
  await useSources(client);
  await useTeams(client, url);
  await useExecutions(client);
  await useCalibration(client, model);

  const env = { SKILLPLANE_URL: url, SKILLPLANE_TOKEN: FIXTURE_TOKEN };
  const { code, stdout, stderr } = await run(["backup", file], { env });
  if (code !== 0) throw new Error(stderr);
  process.stdout.write(stdout);

  const held = new Set(entriesOf(file).map(({ type }) => type));
  const absent = Object.keys(events).filter((type) => !held.has(type));
  if (absent.length > 0) throw new Error(`Extend history.ts to cause ${absent.join(", ")}.`);
} finally {
  await Promise.all([system.stop(), model.stop()]);
}
