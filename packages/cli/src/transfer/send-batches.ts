import {
  type ImportedSkill,
  isOutage,
  Problem,
  type ProblemCode,
  refusedSkill,
  type SyncedSkill,
} from "@skillplane/contracts";
import { type FoundSkill, type ImportBatch, readFound } from "@skillplane/skill-format";
import type { Retrier } from "./retrier.ts";

export type ReadSkill = Extract<FoundSkill, { files: unknown }>;

interface Sender<Row> {
  retrier: Retrier;
  /** Resolves to one row for each skill, in order. */
  send(skills: ReadSkill[], moreToCome: boolean): Promise<Row[]>;
  onProgress?(done: number): void;
}

export interface Sent<Row> {
  rows: (Row | ImportedSkill)[];
  /** The outage that outlasted the retries. Nothing was sent after it. */
  outage: Problem | undefined;
}

/** A row for every skill, also for those that an outage kept from being sent. */
export async function sendBatches<Row extends SyncedSkill>(
  batches: AsyncIterable<ImportBatch>,
  { retrier, send, onProgress }: Sender<Row>,
): Promise<Sent<Row>> {
  const rows: (Row | ImportedSkill)[] = [];
  let outage: Problem | undefined;

  async function answersTo(skills: ReadSkill[], more: boolean): Promise<(Row | ImportedSkill)[]> {
    const cause = outage;
    if (cause) return skills.map((skill) => refuse(skill, notReached(cause)));
    try {
      return skills.length > 0 ? await send(skills, more) : [];
    } catch (error) {
      if (!retrier.concernsOneRequest(error)) throw error;
      if (isOutage(error)) outage = error;
      return skills.map((skill) => refuse(skill, unconfirmed(error)));
    }
  }

  for await (const { skills, moreToCome } of batches) {
    const answers = await answersTo(
      skills.filter((found) => "files" in found),
      moreToCome,
    );
    for (const found of skills) {
      const row = "problem" in found ? refusedSkill(found, found.problem) : answers.shift();
      if (row) rows.push(row);
    }
    onProgress?.(rows.length);
  }
  return { rows, outage };
}

export function notReached({ code = "internal" }: { code?: ProblemCode }): Problem {
  return new Problem(code, "Not reached, because of another failure.");
}

/**
 * The problem to report for each skill of a failed request. It drops the extensions, which may name
 * just one of those skills.
 */
export function unconfirmed(problem: Problem): Problem {
  const caveat = isOutage(problem) ? "Not confirmed. " : "";
  return new Problem(problem.code, caveat + problem.message);
}

/** The row of a skill that a failure kept from being written. */
export function refuse(skill: ReadSkill | SyncedSkill, problem: Problem): ImportedSkill {
  const row = refusedSkill(skill, problem);
  const named = "files" in skill ? readFound(skill) : skill;
  return named instanceof Problem ? row : { ...row, name: named.name };
}
