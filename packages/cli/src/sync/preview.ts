import { gzipSync } from "node:zlib";
import type { Client } from "@skillplane/client";
import {
  formatBytes,
  type Input,
  isAgentMetadata,
  isProblem,
  limits,
  type Operations,
  Problem,
  type SyncedSkill,
} from "@skillplane/contracts";
import {
  type FoundSkill,
  isScenarioFile,
  isSkillMd,
  type SkillFile,
  toWire,
} from "@skillplane/skill-format";
import {
  type CheckOptions,
  type TestReport,
  testReport,
} from "../calibration/reports/test-report.ts";
import type { Retrier } from "../transfer/retrier.ts";

type PreviewUpload = NonNullable<Input<Operations["previewChange"]>["skills"]>[number];

const WRITTEN = new Set<SyncedSkill["status"]>(["created", "versioned", "restored"]);

export interface PreviewOptions extends CheckOptions {
  source: string;
}

/**
 * Has the server compare its catalogue with what a sync would make of it. `rows` are the sync's
 * dry run, and `tree` its skills. The skills compete with each other, so they cannot go in batches.
 * They fit one request because it is compressed, and leaves out the unchanged skills and the files
 * that selection ignores.
 */
export async function previewSync(
  client: Client,
  retrier: Retrier,
  rows: readonly SyncedSkill[],
  tree: AsyncIterable<FoundSkill>,
  { source, allowRemoved, failOnAlsoFires }: PreviewOptions,
): Promise<TestReport> {
  try {
    const skills = await uploadsOf(rows, tree);
    const archive = rows.filter(({ status }) => status === "archived").map(({ name }) => name);
    const comparison = await retrier.send(() =>
      client.previewChange({ skills, gzip: true, archive, allowRemoved }),
    );
    return testReport({ ...comparison, source, allowRemoved, failOnAlsoFires });
  } catch (error) {
    if (!isProblem(error)) throw error;
    const detail = `The tree passed its checks, but was not compared with the catalogue. ${error.message} --no-impact skips the comparison.`;
    throw new Problem(error.code, detail, error.extensions);
  }
}

async function uploadsOf(
  rows: readonly SyncedSkill[],
  tree: AsyncIterable<FoundSkill>,
): Promise<PreviewUpload[]> {
  const changed = rows.filter(({ status }) => WRITTEN.has(status));
  if (changed.length === 0) return [];
  const rowsByPath = new Map(changed.map((row) => [row.source, row]));
  const uploads: PreviewUpload[] = [];
  let bytes = 0;
  for await (const found of tree) {
    const row = rowsByPath.get(found.source);
    if (!row) continue;
    if ("problem" in found) throw found.problem;
    const files = found.files.filter(bearsOnSelection).map(gzipped);
    bytes += files.reduce((sum, file) => sum + file.bytes.length, 0);
    if (bytes > limits.uploadBytes) throw tooLarge();
    const { folder, naming } = found;
    uploads.push({ folder, naming, renamedFrom: row.renamedFrom, files: files.map(toWire) });
  }
  return uploads;
}

function bearsOnSelection({ path }: SkillFile): boolean {
  return isSkillMd(path) || isAgentMetadata(path) || isScenarioFile({ path });
}

function gzipped(file: SkillFile): SkillFile {
  return { ...file, bytes: gzipSync(file.bytes) };
}

function tooLarge(): Problem {
  const detail = `The changed skills' SKILL.md, trigger and scenario files are past the limit of ${formatBytes(limits.uploadBytes)} once compressed. Change fewer skills at once.`;
  return new Problem("limit_exceeded", detail);
}
