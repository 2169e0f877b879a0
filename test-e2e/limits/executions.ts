import { gzipSync } from "node:zlib";
import { formatBytes, limits } from "@skillplane/contracts";
import { expect } from "vitest";
import { tea } from "../support/skills.ts";
import { refuses, refusesBody, type Trials, times, x } from "./trial.ts";

const { name } = tea;

export const executionTrials: Trials = {
  executionBytes: ({ client }) =>
    refuses(
      client.startExecution({ ref: name, inputs: x(limits.executionBytes) }),
      formatBytes(limits.executionBytes),
    ),
  async jsonValues({ client, rest }) {
    const limit = `${limits.jsonValues} JSON values`;
    // The request, its `ref` and the list are values too.
    const start = (values: number) =>
      client.startExecution({ ref: name, inputs: Array(values - 3).fill(0) });
    await start(limits.jsonValues - 1);
    await refuses(start(limits.jsonValues + 1), limit);

    const bomb = gzipSync(`{"skills":[${"{},".repeat(5_000_000)}{}]}`);
    await refusesBody(rest("POST", "/imports", bomb, { "content-encoding": "gzip" }), limit);
  },
  executionsPerBatch: ({ client }) => {
    const start = (n: number) => ({ kind: "start", ref: name, executionId: `e${n}` });
    const reports = times(limits.executionsPerBatch + 1, start);
    return refuses(client.recordExecutions({ reports }), limits.executionsPerBatch);
  },
  async scoresPerExecution({ client }, database) {
    const { executionId } = await client.startExecution({ ref: name });
    const score = (name: string) => client.scoreExecution({ executionId, name, value: 1 });
    await score("first");
    await database.query(
      `insert into execution_log.events
         (stream, version, id, type, schema_version, time, data, metadata)
       select stream, version + n, gen_random_uuid(), type, schema_version, time,
         replace(data, 'first', 'score-' || n), metadata
       from execution_log.events, generate_series(1, $2) n
       where stream like '%/' || $1 and type = 'SkillExecutionScored'`,
      [executionId, limits.scoresPerExecution - 2],
    );
    await score("last");
    await refuses(score("one-more"), limits.scoresPerExecution);
  },
  /** A larger body is no fault of the caller's. */
  async busMessageBytes({ client }) {
    const inputs = x(limits.busMessageBytes + 1);
    const { executionId } = await client.startExecution({ ref: name, inputs });
    expect((await client.getExecutionPayloads({ executionId })).start.inputs).toBe(inputs);
  },
};
