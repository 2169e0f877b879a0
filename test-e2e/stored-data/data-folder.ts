import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import type { Client } from "@skillplane/client";

export const DATA_FOLDERS = fileURLToPath(new URL("./data-folders", import.meta.url));

/** One for each release: a server's `data` folder, and beside it the server's `ANSWERS`. */
export const dataFolders = () => readdirSync(DATA_FOLDERS);
export const ANSWERS = "answers.json";

/** The fixtures grow older, and nothing in them may expire. */
export const KEEP_ALL = {
  SKILLPLANE_PAYLOAD_DAYS: "36500",
  SKILLPLANE_REPORT_DAYS: "36500",
  SKILLPLANE_SESSION_DAYS: "36500",
};

/** A window that spans the archive, most of which is PostgreSQL's three near-equal databases. */
export function pack(folder: string, file: string) {
  const tar = ["-c", "--owner=0", "--group=0", "-C", folder, "data", ANSWERS];
  const params = {
    [constants.BROTLI_PARAM_LARGE_WINDOW]: 1,
    [constants.BROTLI_PARAM_LGWIN]: 27,
  };
  const archive = execFileSync("tar", tar, { maxBuffer: Number.POSITIVE_INFINITY });
  writeFileSync(file, brotliCompressSync(archive, { params }));
}

export function unpack(name: string, folder: string) {
  const params = { [constants.BROTLI_DECODER_PARAM_LARGE_WINDOW]: 1 };
  const input = brotliDecompressSync(readFileSync(join(DATA_FOLDERS, name)), { params });
  execFileSync("tar", ["-x", "--no-same-owner", "-f", "-", "-C", folder], { input });
}

/** Reads every kind of data that a server keeps. */
export async function readEverything(client: Client) {
  const each = <Item>(items: Item[], read: (item: Item) => Promise<unknown>) =>
    Promise.all(items.map(read));
  const { skills } = await client.listSkills({ status: "all" });
  const { sessions } = await client.listSessions();
  const { executions } = await client.listExecutions();
  const { entries } = await client.auditTenant({ limit: 500 });
  const { checks } = await client.listImpactChecks();

  return {
    tenants: await client.listTenants(),
    tokens: await client.listTokens(),
    policy: await client.getPolicy(),
    agents: await client.listAgents(),
    skills: await each(skills, ({ name }) => client.getSkill({ ref: `${name}@1` })),
    versions: await each(skills, ({ name }) => client.listVersions({ name })),
    scenarios: await each(skills, ({ name }) => client.listScenarios({ name })),
    runs: await each((await client.listRuns()).runs, ({ id }) => client.getRun({ id })),
    jobs: await each((await client.listJobs()).jobs, ({ id }) => client.getJob({ id })),
    checks: await each(checks.toReversed(), ({ id }) => client.getImpactCheck({ id })),
    reports: await client.listReports(),
    sessionDefaults: await client.getSessionDefaults(),
    sessions,
    records: await each(sessions, ({ session }) => client.listSelections({ session })),
    counts: await client.listSelectionCounts(),
    executions,
    payloads: await each(executions, ({ executionId }) =>
      client.getExecutionPayloads({ executionId }),
    ),
    audit: entries.toReversed(),
  };
}
