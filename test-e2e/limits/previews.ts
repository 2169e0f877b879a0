import { gzipSync } from "node:zlib";
import { formatBytes, limits } from "@skillplane/contracts";
import { modelFolder } from "@skillplane/encoder/testing";
import { onTestFinished } from "vitest";
import { skillMd } from "../support/files.ts";
import { startEmbedded } from "../support/systems.ts";
import { createTenant } from "../support/tenant.ts";
import { refuses, type Trials, times } from "./trial.ts";

const gzipped = (path: string, data: string | Buffer) => ({
  path,
  data: gzipSync(data).toString("base64"),
});

/** Uploads that hold one more scenario than `count`, each with a message of its own. */
function withScenariosPast(count: number) {
  const each = 5000;
  return times(Math.ceil((count + 1) / each), (skill) => {
    const rows = times(Math.min(each, count + 1 - skill * each), (n) => `cup ${skill} ${n},true\n`);
    const cases = gzipped("evals/cases.csv", `query,should_trigger\n${rows.join("")}`);
    return { files: [gzipped("SKILL.md", skillMd(`skill-${skill}`)), cases] };
  });
}

export const previewTrials: Trials = {
  previewSkills: ({ client }) => {
    const archive = times(limits.previewSkills + 1, (n) => `skill-${n}`);
    return refuses(client.previewChange({ archive }), limits.previewSkills);
  },
  previewBytes: ({ client }) => {
    const size = 4 * 2 ** 20;
    const filler = gzipped("assets/zeros.bin", Buffer.alloc(size));
    const skills = times(limits.previewBytes / size + 1, (n) => ({
      files: [gzipped("SKILL.md", skillMd(`skill-${n}`)), filler],
    }));
    return refuses(client.previewChange({ skills, gzip: true }), formatBytes(limits.previewBytes));
  },
  previewScenarios: ({ client }) => {
    const skills = withScenariosPast(limits.previewScenarios);
    return refuses(client.previewChange({ skills, gzip: true }), limits.previewScenarios);
  },
  // This limit applies only with the encoder, which the other trials' server lacks.
  async previewTexts() {
    const system = await startEmbedded({ SKILLPLANE_ENCODER: await modelFolder() });
    onTestFinished(() => system.stop());
    const { client } = await createTenant(system.address);
    const skills = withScenariosPast(limits.previewTexts);
    await refuses(client.previewChange({ skills, gzip: true }), limits.previewTexts);
  },
};
