import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { createClient } from "@skillplane/client";
import { freePort } from "@skillplane/test-servers";
import { beforeAll, describe, expect, test } from "vitest";
import { endOf } from "../support/calibration.ts";
import { run } from "../support/processes.ts";
import { bike, createSkills } from "../support/skills.ts";
import { SERVICES } from "../support/systems.ts";
import { healthCheck, makeEnv, ROOT, readCompose } from "./testing/compose-file.ts";
import { startComposeStack } from "./testing/compose-stack.ts";
import { hasLocalServers, scratchFolder } from "./testing/scratch.ts";

const scratch = scratchFolder();
const newFolder = () => mkdtempSync(join(scratch, "checkout-"));
const variables = makeEnv(newFolder());
const secrets = Object.keys(variables).filter((name) => /_(PASSWORD|TOKEN)$/.test(name));
const services = Object.entries<Record<string, string[]>>(readCompose(variables).services);

test("the generated secrets are new, private and never overwritten", () => {
  const folder = newFolder();
  const made = makeEnv(folder, "observability");
  const before = readFileSync(join(folder, ".env"), "utf8");

  expect(() => makeEnv(folder)).toThrow(".env exists");

  expect(readFileSync(join(folder, ".env"), "utf8")).toBe(before);
  expect(statSync(join(folder, ".env")).mode & 0o077).toBe(0);
  expect(new Set(secrets.flatMap((name) => [made[name], variables[name]])).size).toBe(
    2 * secrets.length,
  );
  expect(made.COMPOSE_PROFILES).toBe("observability");
  expect(made).toHaveProperty("OTEL_EXPORTER_OTLP_ENDPOINT");
  expect(made).not.toHaveProperty("EVENTSTORE_URL");
});

test.each(secrets)("%s has no default", (name) => {
  expect(() => readCompose({ ...variables, [name]: "" })).toThrow(name);
});

test("every service gets the settings of skillplane.env, and else those of the profiles", () => {
  const profiles = makeEnv(newFolder(), "eventstore", "observability");
  const { EVENTSTORE_URL, OTEL_EXPORTER_OTLP_ENDPOINT } = profiles;
  const own = {
    EVENTSTORE_URL: "kurrentdb://mine",
    OTEL_EXPORTER_OTLP_ENDPOINT: "http://mine:4318",
    SKILLPLANE_DRAIN_SECONDS: "9",
  };

  for (const name of SERVICES) {
    const environment = (...files) => readCompose(...files).services[name].environment;
    expect(environment(variables, own)).toMatchObject(own);
    expect(environment(profiles, own)).toMatchObject(own);
    expect(environment(profiles)).toMatchObject({ EVENTSTORE_URL, OTEL_EXPORTER_OTLP_ENDPOINT });
  }
});

test("only the gateway and NATS are published, and on loopback", () => {
  const published = services
    .filter(([, { ports }]) => ports)
    .map(([name, { ports }]) => [name, ports]);

  expect(Object.fromEntries(published)).toEqual({
    gateway: ["127.0.0.1:4280:4280"],
    nats: ["127.0.0.1:4222:4222"],
  });
});

test("every file that a container is given exists", () => {
  const sources = services.flatMap(([, { volumes = [] }]) =>
    volumes.map((volume) => volume.split(":")[0]),
  );
  const files = sources.filter((source) => source.startsWith("./"));

  expect(files).toContain("./infra/nats.conf");
  expect(files.filter((file) => !existsSync(join(ROOT, file)))).toEqual([]);
});

describe.runIf(hasLocalServers())("started as the file says", () => {
  let stack: Awaited<ReturnType<typeof startComposeStack>>;
  beforeAll(async () => {
    stack = await startComposeStack(newFolder());
    return stack.stop;
  });

  test("the health check passes on a ready service, and fails where nothing answers", async () => {
    const check = (port: number) => spawnSync(process.execPath, healthCheck(port)).status;

    expect(check(stack.running.selection.port)).toBe(0);
    expect(check(await freePort())).toBe(1);
  });

  test("selection and calibration, and no other service, run the image's encoder", async () => {
    const token = stack.secrets.SKILLPLANE_ADMIN_TOKEN;
    const client = createClient({ url: stack.running.gateway.url, token });
    async function encoders() {
      const { processes } = await client.getStatus();
      return processes
        .flatMap(({ services, encoder }) => (encoder ? `${services} ${encoder.state}` : []))
        .sort();
    }

    await expect
      .poll(encoders, { timeout: 50_000 })
      .toEqual(["calibration ready", "selection ready"]);
  });

  test("the services import, select, calibrate and give metrics", async () => {
    const { secrets, bin, running } = stack;
    const [url, token] = [running.gateway.url, secrets.SKILLPLANE_ADMIN_TOKEN];
    const client = createClient({ url, token });

    const skill = join(bin, "../skills/debug-test-failure");
    const env = { SKILLPLANE_URL: url, SKILLPLANE_TOKEN: token };
    expect(await run(["import", skill], { bin, env })).toMatchObject({ code: 0 });
    const { selected } = await client.select({
      message: "my tests are failing, help me debug them",
    });
    expect(selected).toMatchObject([{ name: "debug-test-failure" }]);

    await createSkills(client);
    const job = await endOf(client, await client.calibrate({ name: bike.name }));
    expect(job.status).toBe("completed");

    expect(Object.keys(running)).toHaveLength(5);
    for (const server of Object.values(running)) {
      const headers = { authorization: `Bearer ${secrets.SKILLPLANE_METRICS_TOKEN}` };
      expect((await fetch(`${server.url}/metrics`, { headers })).status).toBe(200);
      expect(server.output.stderr).not.toMatch(/"level":"error"/);
    }
  });
});
