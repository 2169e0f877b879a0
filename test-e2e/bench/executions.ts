import { connect } from "@nats-io/transport-node";
import { type Client, createNatsClient, isProblem } from "@skillplane/client";
import pg from "pg";
import { startRealStack } from "../support/systems.ts";
import { createTenant } from "../support/tenant.ts";
import { plainInserts } from "./executions-baseline.ts";
import { median, perSecond, report, timed } from "./measure.ts";

const LARGE = Number(process.env.BENCH_EXECUTIONS ?? 200_000);
const SMALL = LARGE / 10;
const ROUNDS = 4;
const IN_FLIGHT = 64;
const SKILLS = 10;
const LOOK_UPS = 60;
const WRITES = 200;
const TEXT = "The quick brown fox jumps over the lazy dog. ".repeat(6);

const skillOf = (run: number) => `skill-${run % SKILLS}`;
const traceOf = (run: number) => (run + 1).toString(16).padStart(32, "0");

/** Executions through the SDK and real NATS, into a registry process on real PostgreSQL. */
export async function benchExecutions(): Promise<void> {
  const system = await startRealStack();
  const connection = await connect({ servers: system.nats.url, noAsyncTraces: true });
  const pool = new pg.Pool({ connectionString: system.env.DATABASE_URL, max: IN_FLIGHT });
  try {
    const { name: tenant, token } = await createTenant(system.address);
    const client = createNatsClient({ connection, tenant, token });
    for (let run = 0; run < SKILLS; run++) {
      await client.createSkill({
        name: skillOf(run),
        summary: TEXT,
        content: TEXT,
        maxToolCalls: 5,
      });
    }
    const load = new Load(client, pool);
    await besideInserts(load, pool);

    // The first pass warms the code up, which would otherwise flatter the larger size.
    await lookUps(client, await load.fillTo(SMALL));
    const small = await lookUps(client, load.ids);
    await catalogueWrites(client, load);
    const large = await lookUps(client, await load.fillTo(LARGE));
    const rows = Object.keys(small).map((name) => [
      name,
      { [SMALL]: small[name], [LARGE]: large[name], ratio: large[name] / small[name] },
    ]);
    report("Look-ups and stats by the number of executions, median (ms)", Object.fromEntries(rows));
  } finally {
    await pool.end();
    await connection.close();
    await system.stop();
  }
}

class Load {
  recorded = 0;
  ids: string[] = [];
  readonly #client: Client;
  readonly #pool: pg.Pool;

  constructor(client: Client, pool: pg.Pool) {
    this.#client = client;
    this.#pool = pool;
  }

  async one() {
    const run = this.recorded++;
    let outcome: unknown;
    await this.#client.execute(
      skillOf(run),
      { message: TEXT },
      (skill) => {
        this.ids[run] = skill.executionId;
        skill.modelCalls.push({
          model: "large",
          inputTokens: 900 + (run % 200),
          outputTokens: 200,
        });
        skill.toolCalls.push({ name: "read" });
        skill.artifacts.push({ id: `artifact-${run}` });
        return { reply: TEXT };
      },
      {
        agent: `agent-${run % 7}`,
        parentExecutionId: `parent-${run >> 2}`,
        traceparent: `00-${traceOf(run)}-00000000000000a1-00`,
        onRecorded: (result) => {
          outcome = result;
        },
      },
    );
    if (!outcome || outcome instanceof Error) throw outcome ?? new Error("A run was not recorded.");
  }

  /** The clock stops only when the look-up tables hold them too. */
  async perSecond(runs: number, inFlight = IN_FLIGHT): Promise<number> {
    const start = performance.now();
    await perSecond(runs, inFlight, () => this.one());
    await this.projected();
    return (runs / (performance.now() - start)) * 1000;
  }

  /** A look-up waits for the tables to catch up, but for two seconds at most. */
  async projected(): Promise<void> {
    try {
      await this.#client.listExecutions({ limit: 1 });
    } catch (error) {
      if (!isProblem(error, "timeout")) throw error;
      await this.projected();
    }
  }

  async fillTo(total: number): Promise<string[]> {
    await this.perSecond(total - this.recorded, 3 * IN_FLIGHT);
    // Otherwise it falls on whichever look-up is being timed.
    await this.#pool.query("checkpoint");
    return this.ids;
  }
}

/** The two take turns, so that a busy moment of the machine falls on both. */
async function besideInserts(load: Load, pool: pg.Pool) {
  const runs = SMALL / (ROUNDS + 1);
  await load.perSecond(runs);
  const insert = await plainInserts(pool, load.ids[0]);
  await perSecond(runs, IN_FLIGHT, insert);

  const [ours, plain]: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    ours.push(await load.perSecond(runs));
    plain.push(await perSecond(runs, IN_FLIGHT, insert));
  }
  const [recorded, inserted] = [median(ours), median(plain)];
  report(`Executions started and finished, ${IN_FLIGHT} at once`, {
    "per second": { "plain inserts": inserted, recorded, ratio: recorded / inserted },
  });
}

async function lookUps(client: Client, ids: string[]): Promise<Record<string, number>> {
  const spread = (run: number) => Math.floor((run * ids.length) / LOOK_UPS);
  const find = async (filter: Parameters<Client["listExecutions"]>[0]) => {
    const { executions } = await client.listExecutions({ ...filter, limit: 20 });
    if (executions.length === 0) throw new Error(`Nothing matches ${JSON.stringify(filter)}.`);
  };
  const middle = await client.getExecution({ executionId: ids[ids.length >> 1] });
  const kinds: Record<string, (run: number) => Promise<unknown>> = {
    "control: the policy": () => client.getPolicy(),
    "by id": (run) => client.getExecution({ executionId: ids[spread(run)] }),
    "by trace": (run) => find({ traceId: traceOf(spread(run)) }),
    "by parent": (run) => find({ parentExecutionId: `parent-${spread(run) >> 2}` }),
    "by artifact": (run) => find({ artifact: `artifact-${spread(run)}` }),
    "by agent": (run) => find({ agent: `agent-${run % 7}` }),
    "by skill": (run) => find({ skill: skillOf(run) }),
    "by time": () => find({ until: middle.startedAt }),
    "stats of a skill": (run) => client.getSkillStats({ name: skillOf(run) }),
    "stats of all": () => client.listSkillStats(),
  };
  // They take turns, so that a busy moment of the machine also falls on the control.
  const timings = Object.entries(kinds).map(([name, lookUp]) => ({ name, lookUp, times: [] }));
  for (let run = 0; run < LOOK_UPS; run++) {
    for (const { lookUp, times } of timings) times.push(await timed(() => lookUp(run)));
  }
  return Object.fromEntries(timings.map(({ name, times }) => [name, median(times)]));
}

async function catalogueWrites(client: Client, load: Load) {
  let made = 0;
  const write = () =>
    client.createSkill({ name: `new-${made++}`, summary: TEXT, content: `${made}` });
  const rate = () => perSecond(WRITES, 8, write);
  await rate();

  const [idle, loaded]: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    idle.push(await rate());
    let isWriting = true;
    const recording = Array.from({ length: IN_FLIGHT }, async () => {
      while (isWriting) await load.one();
    });
    loaded.push(await rate());
    isWriting = false;
    await Promise.all(recording);
    await load.projected();
  }
  report(`Skills created, 8 at once, while ${IN_FLIGHT} runtimes record as fast as they can`, {
    "per second": {
      idle: median(idle),
      loaded: median(loaded),
      ratio: median(loaded) / median(idle),
    },
  });
}
