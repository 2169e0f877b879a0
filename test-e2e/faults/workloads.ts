import { randomBytes } from "node:crypto";
import type { Client } from "@skillplane/client";
import { type CallOptions, isOutstanding, type SelectReply } from "@skillplane/contracts";
import type { StoredEvent } from "@skillplane/event-store";
import { thief } from "../support/calibration.ts";
import type { Dice } from "../support/dice.ts";
import { skillMd } from "../support/files.ts";
import { asks, bike, bread, tea } from "../support/skills.ts";

export type Request<T> = (client: Client, options: CallOptions) => Promise<T>;

/** One turn of one user. Requests are retried until they are answered. */
export interface Turn {
  dice: Dice;
  /** No other turn has it. */
  key: string;
  session: string;
  read<T>(request: Request<T>): Promise<T>;
  /** Sends it with the key as its Idempotency-Key. It resolves to the name of what it made. */
  write(key: string, request: Request<string>): Promise<string>;
  saw(message: string, reply: SelectReply): void;
}

export interface Workload {
  name: string;
  pauseMs: number;
  run(turn: Turn): Promise<void>;
}

const file = (path: string, data: string | Buffer) => ({
  path,
  data: Buffer.from(data).toString("base64"),
});

const edits: Workload = {
  name: "edits",
  pauseMs: 200,
  async run({ dice, key, write }) {
    const { name, summary } = dice.pick([tea, bike, bread]);
    const edit = { name, summary: `${summary} [${key}]` };
    await write(key, async (client, options) => (await client.reviseSkill(edit, options)).ref);
  },
};

const imports: Workload = {
  name: "imports",
  pauseMs: 400,
  async run({ dice, key, write }) {
    const files = [file("SKILL.md", skillMd(`chart-${dice.between(0, 8)}`, `Charts. [${key}]`))];
    // Too large for one bus message.
    if (dice.oneIn(10)) files.push(file("assets/chart.bin", randomBytes(1_000_000)));
    await write(key, async (client, options) => {
      const input = { skills: [{ files }], onConflict: "merge" } as const;
      const [{ ref, error }] = (await client.importSkills(input, options)).skills;
      return ref ?? `refused: ${error}`;
    });
  },
};

export const selections: Workload = {
  name: "selections",
  pauseMs: 50,
  async run({ dice, read, saw }) {
    const message = dice.pick(Object.values(asks));
    saw(message, await read((client, options) => client.select({ message }, options)));
  },
};

const sessions: Workload = {
  name: "sessions",
  pauseMs: 200,
  async run({ dice, session, read, saw }) {
    const message = dice.pick(Object.values(asks));
    const reply = await read((client, options) => client.select({ message, session }, options));
    if (reply.selectionId) saw(message, reply);
  },
};

const executions: Workload = {
  name: "executions",
  pauseMs: 200,
  async run({ key, write }) {
    const start = { ref: tea.name, parentExecutionId: key, inputs: { cups: 2 } };
    const executionId = await write(
      key,
      async (client, options) => (await client.startExecution(start, options)).executionId,
    );
    await write(
      `finish-${executionId}`,
      async (client, options) => (await client.finishExecution({ executionId }, options)).status,
    );
  },
};

const jobs: Workload = {
  name: "jobs",
  pauseMs: 1000,
  async run({ key, read, write }) {
    // One at a time, or a slow machine would never work them off.
    const { jobs } = await read((client, options) => client.listJobs({ limit: 1 }, options));
    if (jobs.some(isOutstanding)) return;
    const job = { name: thief.name, labels: { key } };
    await write(key, async (client, options) => (await client.calibrate(job, options)).id);
  },
};

/** Two users edit the same skills, so that they race. */
export const workloads = [edits, edits, imports, selections, sessions, executions, jobs];

/** The write behind an event and what it made, told by its content and not by its Idempotency-Key. */
export function effectOf(event: StoredEvent): { key?: string; made?: string } {
  const { data } = event;
  switch (event.type) {
    case "SkillVersioned":
      return {
        key: /\[(.*)\]/.exec(data.fields.summary)?.[1],
        made: `${data.name}@${data.number}`,
      };
    case "SkillExecutionStarted":
      return { key: data.parentExecutionId, made: data.executionId };
    case "SkillExecutionFinished":
      return { key: `finish-${data.executionId}`, made: data.status };
    case "CalibrationQueued":
      return { key: data.labels.key, made: data.id };
    default:
      return {};
  }
}
