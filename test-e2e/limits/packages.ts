import { gzipSync } from "node:zlib";
import { formatBytes, limits } from "@skillplane/contracts";
import { skillMd } from "../support/files.ts";
import { BILLION_LAUGHS, MiB, packed, zeros } from "./bombs.ts";
import { refusesBody, refusesZip, type Trials, times, x } from "./trial.ts";

const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);

const withYaml = (yaml: string) => ({ "big/SKILL.md": packed(skillMd("big", "Is big.", yaml)) });

export const packageTrials: Trials = {
  filesPerSkill: (tenant) => {
    const files = times(limits.filesPerSkill, (n) => [`big/${n}.txt`, packed("")]);
    return refusesZip(tenant, Object.fromEntries(files), `${limits.filesPerSkill} files`);
  },
  async skillBytes(tenant) {
    const limit = formatBytes(limits.skillBytes);
    await refusesZip(tenant, { "big/zeros": zeros(limits.skillBytes / MiB) }, limit);
    const bomb = zeros(2000);
    await refusesZip(tenant, { "big/bomb": bomb }, limit);
    await refusesZip(tenant, { "big/liar": { ...bomb, size: 10 } }, "declared size");
  },
  skillMdBytes: (tenant) => {
    const text = skillMd("big").padEnd(limits.skillMdBytes + 1, "x");
    return refusesZip(tenant, { "big/SKILL.md": packed(text) }, formatBytes(limits.skillMdBytes));
  },
  async frontmatterBytes(tenant) {
    const limit = formatBytes(limits.frontmatterBytes);
    await refusesZip(tenant, withYaml(`note: ${x(limits.frontmatterBytes)}\n`), limit);
    await refusesZip(tenant, withYaml(BILLION_LAUGHS), "aliases");
  },
  pathBytes: (tenant) => {
    const path = `${x(200)}/${x(200)}/`.padEnd(limits.pathBytes + 1, "x");
    return refusesZip(tenant, { [`big/${path}`]: packed("") }, `${limits.pathBytes} bytes`);
  },
  async uploadBytes({ rest }) {
    const limit = formatBytes(limits.uploadBytes);
    const body = Buffer.alloc(limits.uploadBytes + 1);
    await refusesBody(rest("POST", "/imports/zip", body), limit);
    const gzip = { "content-encoding": "gzip" };
    await refusesBody(rest("POST", "/imports/zip", gzipSync(body, { level: 1 }), gzip), limit);
  },
  archiveUnpackedBytes: (tenant) => {
    const filling = zeros(8);
    const skills = times(limits.archiveUnpackedBytes / filling.size, (n) => [
      [`s${n}/SKILL.md`, packed(skillMd(`s${n}`))],
      [`s${n}/zeros`, filling],
    ]);
    const limit = formatBytes(limits.archiveUnpackedBytes);
    return refusesZip(tenant, Object.fromEntries(skills.flat()), limit);
  },
  async nestingDepth(tenant) {
    const limit = `${limits.nestingDepth} levels`;
    for (const depth of [limits.nestingDepth, 30_000]) {
      await refusesBody(tenant.rest("POST", "/select", `{"message":${nested(depth)}}`), limit);
      await refusesZip(tenant, withYaml(`deep: ${nested(depth)}\n`), limit);
    }
  },
  eventBytes: (tenant) => {
    const files = times(500, (n) => [`big/${x(250)}/${x(250)}${n}`, packed("")]);
    // JSON takes two bytes for each of these.
    const examples = times(60, (n) => `    - '${n}${'"'.repeat(4000)}'\n`);
    const yaml = packed(`triggers:\n  examples:\n${examples.join("")}`);
    const entries = { ...Object.fromEntries(files), "big/agents/skillplane.yaml": yaml };
    return refusesZip(tenant, entries, formatBytes(limits.eventBytes));
  },
};
