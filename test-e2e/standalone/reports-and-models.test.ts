import { createClient } from "@skillplane/client";
import { modelFolder } from "@skillplane/encoder/testing";
import { completionOf, startMockModel, startPostgres } from "@skillplane/test-servers";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { acceptAll, endOf, should } from "../support/calibration.ts";
import { startServer } from "../support/processes.ts";
import { createSkills, tea } from "../support/skills.ts";
import { newHome } from "../support/systems.ts";

test("neither a report's vector nor a model's words about it are kept for good", {
  timeout: 240_000,
}, async () => {
  const [postgres, model] = await Promise.all([startPostgres(), startMockModel()]);
  onTestFinished(() => Promise.all([postgres.stop(), model.stop()]));
  const DATABASE_URL = await postgres.createDatabase();
  const { env, ownerToken } = await newHome({
    DATABASE_URL,
    SKILLPLANE_ENCODER: await modelFolder(),
    SKILLPLANE_MODEL: "mock",
    SKILLPLANE_MODEL_URL: model.url,
  });
  const { url, stop } = await startServer([], env);
  onTestFinished(stop);
  const database = new pg.Client(DATABASE_URL);
  await database.connect();
  onTestFinished(() => database.end());
  const countOf = async (rows: string) => (await database.query(`select from ${rows}`)).rowCount;
  const client = createClient({ url, token: ownerToken });
  const { name } = tea;
  await createSkills(client);
  await client.addScenarios({ name, scenarios: should(["steep some oolong"]) });
  await client.startRun({ ref: name });
  const vectors = await countOf("encoder.vectors");

  const days = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
  await acceptAll(
    client,
    name,
    days.map((day) => `Zebedee's usual on ${day}`),
  );
  const summary = `${tea.summary} Make Zebedee's usual.`;
  model.replies.push(completionOf({ summary, content: null, rationale: "Zebedee asks often." }));
  await client.startRun({ ref: name });
  const job = await endOf(client, await client.calibrate({ name, optimiser: "model" }));

  expect(job.result.remarks).toEqual([expect.stringContaining("Zebedee")]);
  expect(await countOf("encoder.vectors")).toBe(vectors);
  expect(await countOf("store.blob_chunks where position('Zebedee' in bytes) > 0")).toBe(0);
  await client.removeScenario({ name, id: job.result.reports[0] });
  expect((await client.getJob({ id: job.id })).result).toMatchObject({ erased: true, remarks: [] });
  expect(await countOf("calibration.report_texts where text like '%asks often%'")).toBe(0);
});
