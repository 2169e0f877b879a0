import { once } from "node:events";
import { get } from "node:http";
import { json } from "node:stream/consumers";
import { formatBytes, limits } from "@skillplane/contracts";
import type pg from "pg";
import { expect, onTestFinished, vi } from "vitest";
import { asks, namesOf, tea } from "../support/skills.ts";
import { watchSession } from "../support/socket.ts";
import type { Tenant } from "../support/tenant.ts";
import { MiB, zeros } from "./bombs.ts";
import { stalledUpload } from "./stalling.ts";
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

/** One more than fits, so that the refusal shows that the others were let in. */
async function fillWithUploads(tenant: Tenant) {
  const count = limits.bytesInFlight / limits.uploadBytes + 1;
  const uploads = times(count, () => stalledUpload(tenant, limits.uploadBytes));
  const end = () => {
    for (const { upload } of uploads) upload.destroy();
  };
  onTestFinished(end);
  expect(await Promise.race(uploads.map(({ status }) => status))).toBe(503);
  return end;
}

/** Sends a selection of this size in equal pieces, one every second. */
async function selectSlowly(tenant: Tenant, pieces: number, pieceBytes: number) {
  const body = JSON.stringify({ message: asks.tea }).padEnd(pieces * pieceBytes);
  const { upload, status } = stalledUpload(tenant, body.length, "/api/v1/select");
  let sent = 0;
  const timer = setInterval(() => {
    upload.write(body.slice(sent, sent + pieceBytes));
    sent += pieceBytes;
  }, 1000);
  return status.finally(() => clearInterval(timer));
}

/** Gives the reply's status, and never reads its body. */
async function startDownload({ url, token }: Tenant, path: string) {
  const headers = { authorization: `Bearer ${token}` };
  const download = get(`${url}/api/v1${path}`, { headers, agent: false });
  onTestFinished(() => void download.destroy());
  const [reply] = await once(download, "response");
  return reply.on("error", () => {}).statusCode;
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
  async socketsPerTenant(tenant, _, newTenant) {
    const connect = ({ url, token }: Tenant) => watchSession(url, token, "chat");
    const first = await connect(tenant);
    for (let open = 1; open < limits.socketsPerTenant; open++) await connect(tenant);

    const [reply] = await once(
      get(`${tenant.url}/api/v1/sessions/chat/ws`, {
        headers: {
          authorization: `Bearer ${tenant.token}`,
          connection: "upgrade",
          upgrade: "websocket",
        },
      }),
      "response",
    );
    expect(reply.headers["retry-after"]).toBe("1");
    expect(await json(reply)).toMatchObject({
      status: 503,
      retryable: true,
      detail: expect.stringContaining(`${limits.socketsPerTenant} WebSockets`),
    });
    await connect(await newTenant());

    first.close();
    await vi.waitFor(() => connect(tenant), 10_000);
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

    await fillWithUploads(tenant);
    expect(namesOf(await tenant.client.select({ message: asks.tea }))).toEqual([name]);
  },
  async tenantsAtFullLoad(tenant, _, newTenant) {
    const upload = () => tenant.rest("POST", "/imports/zip", Buffer.alloc(MiB));
    for (let full = 1; full < limits.tenantsAtFullLoad; full++) {
      await fillWithUploads(await newTenant());
    }
    expect((await upload()).status).toBe(200);

    const end = await fillWithUploads(await newTenant());
    await expectOverload([upload()], "for all tenants");
    end();
    await expect.poll(async () => (await upload()).status).toBe(200);
  },
  async bodyPaceBytes(tenant) {
    const silent = stalledUpload(tenant, limits.uploadBytes);
    const closed = once(silent.upload, "close");
    const trickling = selectSlowly(tenant, 100, 10);
    const steady = selectSlowly(tenant, 11, limits.bodyPaceBytes / 2);

    expect(await Promise.all([silent.status, trickling, steady])).toEqual([408, 408, 200]);
    await closed;
  },
  async unreadReplySeconds(tenant, _, newTenant) {
    const other = await newTenant();
    const filling = zeros(12);
    for (const one of [tenant, other]) await importZip(one, { "big/zeros": filling });
    const download = (reader: Tenant) => startDownload(reader, "/skills/big/resource?path=zeros");

    const statuses = [];
    for (let held = 0; held <= limits.bytesInFlight; held += filling.size) {
      statuses.push(await download(tenant));
    }

    expect([statuses[0], statuses.at(-1)]).toEqual([200, 503]);
    expect(await download(other)).toBe(200);
    // Node looks for progress once in each period, so it can take two.
    const timeout = 3 * limits.unreadReplySeconds * 1000;
    await expect.poll(() => download(tenant), { timeout, interval: 3000 }).toBe(200);
  },
};
