import { createClient } from "@skillplane/client";
import { freePort } from "@skillplane/test-servers";
import { expect, onTestFinished } from "vitest";
import { endOf } from "../../support/calibration.ts";
import { folder } from "../../support/files.ts";
import { type Env, launch, run, untilReady } from "../../support/processes.ts";
import { bike } from "../../support/skills.ts";

export const token = "owner-3f9c1b7e-52ad-4c08-9e61-d7a40b86f2c5";

/** Launches every service in one process, which ends with the test. */
export async function launchServer(settings: Env) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const env = { SKILLPLANE_HOME: folder(), SKILLPLANE_ADMIN_TOKEN: token, ...settings };
  const launched = launch(["serve", "--port", String(port)], { env });
  onTestFinished(async () => {
    launched.child.kill("SIGKILL");
    await launched.finished;
  });
  const client = createClient({ url, token });

  return {
    ...launched,
    url,
    client,
    ready: () => untilReady(launched, port),
    /** Over plain HTTP, since a client might retry. */
    async create(name: string) {
      const response = await fetch(`${url}/api/v1/skills`, {
        method: "POST",
        headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
        body: JSON.stringify({ ...bike, name }),
      });
      return { ...(await response.json()), status: response.status };
    },
    /** The details of the checks that `doctor` fails. */
    async failures() {
      const { json } = await run(["doctor", "--json"], {
        env: { SKILLPLANE_URL: url, SKILLPLANE_TOKEN: token },
      });
      return json.checks
        .filter(({ status }) => status === "failed")
        .map(({ name, detail }) => `${name}: ${detail}`);
    },
    async expectJobToRun(name: string) {
      const job = await endOf(client, await client.calibrate({ name }));
      expect(job.status).toBe("completed");
    },
  };
}

export async function readyServer(settings: Env) {
  const server = await launchServer(settings);
  await server.ready();
  return server;
}
