import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { createServer, request, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { startEmbedded } from "../support/systems.ts";
import { createTenant, type Tenant } from "../support/tenant.ts";

const SUITE = "@modelcontextprotocol/conformance@0.2.0-alpha.12";
/** A check that is skipped does not fail, so the passes are counted. */
const CHECKS = { enumeration: 32, manifest: 6, directory: 7 };

const FILES = {
  "SKILL.md": "---\nname: tides\ndescription: Predicts tides.\n---\n\nRead the almanac.\n",
  "references/almanac.md": "High water is at noon.\n",
  "references/ports/dover.md": "Add ten minutes.\n",
};

interface Check {
  id: string;
  status: string;
  errorMessage?: string;
}

/** The suite cannot send a header, so it reaches the server through this. */
async function proxyWithToken(url: string, token: string): Promise<Server> {
  const proxy = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, authorization: `Bearer ${token}` };
    const forwarded = request(`${url}/mcp`, { method: incoming.method, headers }, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return proxy;
}

async function runScenario(scenario: string, url: string, results: string): Promise<Check[]> {
  await mkdir(results);
  const options = ["--url", url, "--scenario", `sep-2640-skills-${scenario}`, "-o", results];
  await promisify(execFile)("npx", ["--yes", SUITE, "server", ...options]).catch((error: Error) =>
    console.error(error.message),
  );
  const [run = ""] = await readdir(results);
  return JSON.parse(await readFile(join(results, run, "checks.json"), "utf8"));
}

async function checkAll(tenant: Tenant, results: string): Promise<void> {
  const files = Object.entries(FILES).map(([path, text]) => ({ path, data: btoa(text) }));
  await tenant.client.publishSkill({ files });
  const proxy = await proxyWithToken(tenant.url, await tenant.tokenFor("viewer"));
  const url = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/mcp`;
  try {
    for (const [scenario, expected] of Object.entries(CHECKS)) {
      const checks = await runScenario(scenario, url, join(results, scenario));
      const others = checks.filter(({ status }) => status !== "SUCCESS");
      const passed = checks.length - others.length;
      console.log(`${scenario}: ${passed} of ${expected} passed`);
      for (const { status, id, errorMessage = "" } of others) console.log(status, id, errorMessage);
      if (passed !== expected || others.length > 0) process.exitCode = 1;
    }
  } finally {
    proxy.close();
  }
}

if (Number.parseInt(process.versions.node, 10) < 22) {
  console.error(`The conformance suite needs Node 22 or later, and this is ${process.version}.`);
  process.exit(1);
}
const system = await startEmbedded();
const results = await mkdtemp(join(tmpdir(), "skillplane-conformance-"));
try {
  await checkAll(await createTenant(system.address), results);
} finally {
  await system.stop();
  await rm(results, { recursive: true, force: true });
}
