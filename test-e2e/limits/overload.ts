import { request } from "node:http";
import { formatBytes, limits } from "@skillplane/contracts";
import type pg from "pg";
import { expect, onTestFinished } from "vitest";
import { asks, namesOf, tea } from "../support/skills.ts";
import type { Tenant } from "../support/tenant.ts";
import { zeros } from "./bombs.ts";
import { importZip, type Trials, times } from "./trial.ts";

const { name } = tea;
const END_WAITING = "select pg_terminate_backend(pid) from pg_locks where not granted";

/** Holds up every request that reads the table. */
async function whileLocked(database: pg.Client, table: string, meanwhile: () => Promise<void>) {
  await database.query(`begin; lock table ${table}`);
  await meanwhile().finally(() => database.query("rollback"));
}

/** The first answer, which comes while all the requests that were let in are held up. */
async function expectOverload(replies: Promise<Response>[], limit: string) {
  const first = await Promise.race(replies);
  expect(first.headers.get("retry-after")).toBe("1");
  expect(await first.json()).toMatchObject({ status: 503, detail: expect.stringContaining(limit) });
}

/** Announces an upload, and sends none of it. */
function stalledUpload({ url, token }: Tenant, bytes: number) {
  const headers = { authorization: `Bearer ${token}`, "content-length": bytes };
  const upload = request(`${url}/api/v1/imports/zip`, { method: "POST", headers });
  upload.on("error", () => {}).flushHeaders();
  onTestFinished(() => void upload.destroy());
  return new Promise<number>((resolve) => upload.on("response", (r) => resolve(r.statusCode)));
}

export const overloadTrials: Trials = {
  async requestsInFlight({ client, rest }, database) {
    let replies: Promise<Response>[];
    await whileLocked(database, "execution_log.events", async () => {
      replies = times(limits.requestsInFlight + 1, (n) => rest("GET", `/executions/e${n}`));
      await expectOverload(replies, `${limits.requestsInFlight} requests`);
      expect(namesOf(await client.select({ message: asks.tea }))).toEqual([name]);
    });
    const answered = (await Promise.all(replies)).filter(({ status }) => status === 404);
    expect(answered).toHaveLength(limits.requestsInFlight);
  },
  async waitingTrialsPerTenant({ rest }, database) {
    const preview = () => rest("POST", `/skills/${name}/test-selection`, { message: asks.tea });
    let replies: Promise<Response>[];
    await whileLocked(database, "log.events", () => {
      // The first does not wait: it runs.
      replies = times(limits.waitingTrialsPerTenant + 2, preview);
      return expectOverload(replies, `${limits.waitingTrialsPerTenant} previews`);
    });
    await Promise.all(replies);
  },
  async bytesInFlight(tenant, database) {
    const filling = zeros(15);
    await importZip(tenant, { "big/zeros": filling });
    // Selection reads the table too, until it has indexed the skill.
    await tenant.rest("GET", "/skills/big/resource?path=SKILL.md");
    const count = Math.floor(limits.bytesInFlight / filling.size) + 1;
    await whileLocked(database, "store.blob_chunks", async () => {
      const replies = times(count, () => tenant.rest("GET", "/skills/big/resource?path=zeros"));
      await expectOverload(replies, formatBytes(limits.bytesInFlight));
      // Letting them finish would only cost time.
      await expect
        .poll(async () => (await database.query(END_WAITING)).rowCount, { timeout: 10_000 })
        .toBeGreaterThan(0);
    });

    const uploads = limits.bytesInFlight / limits.uploadBytes + 1;
    expect(
      await Promise.race(times(uploads, () => stalledUpload(tenant, limits.uploadBytes))),
    ).toBe(503);
    expect(namesOf(await tenant.client.select({ message: asks.tea }))).toEqual([name]);
  },
};
