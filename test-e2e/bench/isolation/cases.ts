import { randomBytes } from "node:crypto";
import { gzipSync } from "node:zlib";
import { limits } from "@skillplane/contracts";
import { MiB, packed, zipOf } from "../../limits/bombs.ts";
import { stalledUpload } from "../../limits/stalling.ts";
import { skillMd } from "../../support/files.ts";
import { asks, tea } from "../../support/skills.ts";
import type { Tenant } from "../../support/tenant.ts";
import { fill } from "../tree.ts";
import { send } from "./http.ts";

export interface Case {
  /** Without it, the request is repeated for the benchmark's period. */
  runs?: number;
  /** Builds every body ahead, so that the measuring process is idle. An attempt gives its status. */
  prepare(tenant: Tenant): Promise<(run: number) => Promise<number>>;
}

const GZIP = { "content-encoding": "gzip" };
const MCP = { "content-type": "application/json", accept: "application/json, text/event-stream" };
const LARGE = 15 * MiB;

const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));
const json = (value: unknown) => Buffer.from(JSON.stringify(value));
const emptyObjects = (count: number) => `[${"{},".repeat(count - 1)}{}]`;
const words = (from: number, bytes: number) =>
  times(Math.floor(bytes / 9), (index) => `w${(from + index).toString(36).padStart(7, "q")}`).join(
    " ",
  );

/** The body that `skillplane import` sends for one skill. */
function importOf(name: string, files: Record<string, string | Buffer>) {
  const wire = Object.entries({ "SKILL.md": skillMd(name), ...files }).map(([path, text]) => ({
    path,
    data: Buffer.from(text).toString("base64"),
  }));
  return json({ skills: [{ folder: name, files: wire }], onConflict: "merge" });
}

function execution(inputs: () => string): Case {
  return {
    async prepare(tenant) {
      await tenant.client.createSkill(tea);
      const body = Buffer.from(`{"ref":"${tea.name}","inputs":${inputs()}}`);
      return () => send(tenant, "POST /executions", body);
    },
  };
}

export const cases: Record<string, Case> = {
  "share-token": {
    async prepare({ client, url }) {
      const { token } = await client.createToken({ scope: "viewer", skillsOnly: true });
      const body = gzipSync(`{"skills":${emptyObjects(LARGE / 3)}}`);
      return () => send({ url, token }, "POST /imports", body, GZIP);
    },
  },
  "stalled-uploads": {
    runs: 1,
    prepare: async (tenant) => async () => {
      const uploads = times(2, () => stalledUpload(tenant, limits.uploadBytes));
      return (await Promise.all(uploads.map(({ status }) => status)))[0];
    },
  },
  "import-curl": {
    runs: 1,
    async prepare(tenant) {
      const body = importOf("curls", { "notes.txt": "curl \n".repeat(LARGE / 6) });
      return () => send(tenant, "POST /imports", body);
    },
  },
  "execution-objects": execution(() => emptyObjects(LARGE / 3)),
  render: {
    async prepare(tenant) {
      await tenant.client.createSkill({ ...tea, content: "{{a}}".repeat(1000) });
      // JSON takes six bytes for each of these characters.
      const body = json({ variables: { a: "\u0001".repeat(16_000) } });
      return () => send(tenant, `POST /skills/${tea.name}/render`, body);
    },
  },
  replay: {
    async prepare(tenant) {
      await fill(tenant, 1000);
      const { client } = tenant;
      // Each of another catalogue, and more of them than are kept, so that every replay rebuilds.
      const ids: string[] = [];
      for (let run = 0; run < 4; run++) {
        ids.push((await client.select({ message: asks.tea, session: "s" })).selectionId);
        await client.createSkill({ ...tea, name: `tea-${run}` });
      }
      const body = json({ message: asks.tea });
      return (run) => send(tenant, `POST /selections/${ids[run % ids.length]}/replay`, body);
    },
  },
  "distinct-words": {
    runs: 27,
    async prepare(tenant) {
      const bodies = times(27, (run) => {
        const name = `words-${run}`;
        return importOf(name, { "SKILL.md": skillMd(name, "Words.", "", words(run * 1e6, 1e6)) });
      });
      return (run) => send(tenant, "POST /imports", bodies[run]);
    },
  },
  "execution-text": execution(() => `"${words(0, LARGE)}"`),
  "execution-values": execution(() => emptyObjects(limits.jsonValues - 10)),
  export: {
    async prepare(tenant) {
      await send(tenant, "POST /imports", importOf("big", { "words.txt": words(0, LARGE) }));
      return () => send(tenant, "GET /skills/big/zip");
    },
  },
  diff: {
    async prepare(tenant) {
      const lines = times(45_000, (number) => `${number}\n`);
      for (const text of [lines.join(""), lines.toReversed().join("")]) {
        await send(tenant, "POST /imports", importOf("big", { "notes.txt": text }));
      }
      return () => send(tenant, "GET /skills/big/diff");
    },
  },
  yaml: {
    async prepare(tenant) {
      const frontmatter = `list: [${"a, ".repeat(20_000)}]\n`;
      const body = importOf("lists", { "SKILL.md": skillMd("lists", "Lists.", frontmatter) });
      return () => send(tenant, "POST /imports", body);
    },
  },
  "zip-entries": {
    async prepare(tenant) {
      const empty = packed("");
      const body = zipOf(Object.fromEntries(times(60_000, (number) => [`${number}.txt`, empty])));
      return () => send(tenant, "POST /imports/zip", body);
    },
  },
  "scenario-file": {
    async prepare(tenant) {
      await tenant.client.createSkill(tea);
      const rows = times(100_000, (number) => `cup ${number},true\n`);
      const data = Buffer.from(`query,should_trigger\n${rows.join("")}`).toString("base64");
      const body = json({ name: tea.name, fileName: "cases.csv", data });
      return () => send(tenant, "POST /scenarios/import", body);
    },
  },
  "long-scenarios": {
    async prepare(tenant) {
      await tenant.client.createSkill(tea);
      // As many as a skill may have. They are quick to judge, so that most time goes to the results.
      const count = Math.floor(limits.scenarioBytesPerSkill / (limits.scenarioCharacters + 10));
      const scenarios = times(count, (number) => ({
        kind: "render" as const,
        variables: {},
        expected: `${number} `.padEnd(limits.scenarioCharacters, "x"),
      }));
      await tenant.client.addScenarios({ name: tea.name, scenarios });
      return () => send(tenant, `POST /skills/${tea.name}/runs`, "{}");
    },
  },
  "mcp-binary": {
    async prepare(tenant) {
      await send(tenant, "POST /imports", importOf("big", { "noise.bin": randomBytes(12 * MiB) }));
      const params = { uri: "skill://v1/big/noise.bin" };
      const body = json({ jsonrpc: "2.0", id: 1, method: "resources/read", params });
      return () => send(tenant, "POST /mcp", body, MCP);
    },
  },
  search: {
    async prepare(tenant) {
      await fill(tenant, 300);
      const query = times(16, (number) => words(number * 100, 70).replaceAll(" ", "")).join("+");
      return () => send(tenant, `GET /search?query=${query}`);
    },
  },
};
