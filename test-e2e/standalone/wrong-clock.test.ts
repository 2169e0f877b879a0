import { createClient } from "@skillplane/client";
import { startPostgres } from "@skillplane/test-servers";
import { expect, onTestFinished, test } from "vitest";
import { startServer } from "../support/processes.ts";
import { asks, bike, createSkills, tea } from "../support/skills.ts";
import { newHome } from "../support/systems.ts";

/** Has Node load a `Date` that is wrong by so many days. */
function clockOffBy(days: number) {
  const source = `
    const now = Date.now;
    globalThis.Date = class extends Date {
      static now() { return now() + ${days} * 86400000; }
      constructor(...given) { super(...(given.length > 0 ? given : [now() + ${days} * 86400000])); }
    };`;
  return { NODE_OPTIONS: `--import=data:text/javascript;base64,${btoa(source)}` };
}

test("what a process with a slow clock wrote, one with a fast clock neither hides nor deletes", async () => {
  const postgres = await startPostgres();
  onTestFinished(postgres.stop);
  const { env, ownerToken } = await newHome({ DATABASE_URL: await postgres.createDatabase() });
  async function serve(days: number) {
    const { url, stop } = await startServer([], { ...env, ...clockOffBy(days) });
    onTestFinished(stop);
    return { client: createClient({ url, token: ownerToken }), url, stop };
  }
  const ref = tea.name;

  const slow = await serve(-60);
  await createSkills(slow.client);
  await slow.client.updateSession({ session: "set", disabled: [bike.name] });
  await slow.client.select({ session: "talked", message: asks.tea });
  await slow.client.reportMessage({ name: ref, message: "a cuppa", shouldSelect: true });
  await slow.client.startExecution({ ref, executionId: "long", inputs: { cups: 2 } });
  const expiringIn = (ms: number) =>
    slow.client.createToken({
      scope: "viewer",
      expiresAt: new Date(Date.now() + ms).toISOString(),
    });
  const [brief, lasting] = [await expiringIn(2000), await expiringIn(3_600_000)];
  const refusalOf = (url: string, { token }) =>
    createClient({ url, token })
      .whoAmI()
      .then(
        () => undefined,
        ({ message }) => message,
      );
  await expect.poll(() => refusalOf(slow.url, brief), { timeout: 10_000 }).toMatch(/expired/);
  await slow.stop();

  const { client, url } = await serve(60);
  expect(await refusalOf(url, lasting)).toBeUndefined();
  await client.startExecution({ ref, executionId: "short", timeoutSeconds: 1 });
  const statusOf = async (executionId) => (await client.getExecution({ executionId })).status;

  await expect.poll(() => statusOf("short")).toBe("abandoned");
  expect(await statusOf("long")).toBe("running");
  expect((await client.getExecutionPayloads({ executionId: "long" })).start).toMatchObject({
    inputs: { cups: 2 },
  });
  expect((await client.listSessions()).sessions).toHaveLength(2);
  expect((await client.listSelections({ session: "talked" })).selections).toHaveLength(1);
  expect((await client.listReports()).reports).toHaveLength(1);
});
