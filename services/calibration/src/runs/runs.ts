import {
  Problem,
  type Recorded,
  type RunCase,
  type RunEvent,
  type RunHead,
  type RunKind,
} from "@skillplane/contracts";
import { type ColumnType, type Database, type Follower, sql } from "@skillplane/event-store";
import { type Actor, CATCH_UP_MS, type Platform, within } from "@skillplane/service-kit";
import { getDocument, putDocument } from "../documents.ts";
import { startStream } from "../streams.ts";
import { countCases } from "./cases.ts";

const CATEGORY = "run";
const TABLE = "calibration.runs";

type Tables = {
  [TABLE]: {
    tenant: string;
    id: string;
    position: string;
    skill: string;
    kind: RunKind;
    head: ColumnType<RunHead, string, string>;
    results: string;
  };
};

type RunSubject = Pick<
  RunHead,
  "skill" | "version" | "kind" | "reported" | "scorer" | "catalogueEvent" | "labels"
>;

export interface StoredRun {
  head: RunHead;
  position: string;
  /** The blob of its cases. */
  results: string;
}

interface RunFilter {
  id?: string;
  skill?: string;
  kind?: RunKind;
  before?: string;
}

/** Each run is a stream of one event. A table lists them. */
export class Runs {
  readonly #platform: Platform;
  readonly #db: Database<Tables>;
  readonly projection: Follower;

  constructor(platform: Platform) {
    this.#platform = platform;
    this.#db = platform.store.db.withTables<Tables>();
    this.projection = platform.events.project<RunEvent, Tables>(this.#db, {
      name: TABLE,
      tables: [TABLE],
      categories: [CATEGORY],
      apply: async (tx, page) => {
        const rows = page.map((event) => {
          const { head, ...stored } = storedRun(event);
          const { id, skill, kind } = head;
          const { tenant } = event.metadata;
          return { tenant, id, skill, kind, head: JSON.stringify(head), ...stored };
        });
        await tx.insertInto(TABLE).values(rows).execute();
      },
    });
  }

  async record(actor: Actor, subject: RunSubject, cases: RunCase[]): Promise<StoredRun> {
    const results = await putDocument(this.#platform, actor.tenant, cases);
    const event = await startStream<RunEvent>(this.#platform, CATEGORY, actor, (id) => ({
      type: "SkillTested",
      data: { id, ...subject, ...countCases(cases), results },
    }));
    return storedRun(event);
  }

  /** Newest first. */
  async list(tenant: string, filter: RunFilter, limit: number): Promise<StoredRun[]> {
    await within(CATCH_UP_MS, this.projection.catchUp());
    const { before, ...equal } = filter;
    let query = this.#db.selectFrom(TABLE).where((row) => row.and({ tenant, ...equal }));
    if (before !== undefined) query = query.where("position", "<", before);
    const newestFirst = query.select(["head", "position", "results"]).orderBy("position", "desc");
    return newestFirst.limit(limit).execute();
  }

  async get(tenant: string, id: string): Promise<StoredRun> {
    const [run] = await this.list(tenant, { id }, 1);
    if (!run) throw new Problem("not_found", `There is no run "${id}".`);
    return run;
  }

  casesOf(tenant: string, { results }: StoredRun): Promise<RunCase[]> {
    return getDocument(this.#platform, tenant, results);
  }

  /** Each skill's latest run, by the skill's name, if not all of its cases passed. */
  async latestFailures(tenant: string): Promise<Map<string, RunHead>> {
    await within(CATCH_UP_MS, this.projection.catchUp());
    const { rows } = await sql<{ head: RunHead }>`
      select head from (
        select distinct on (skill) head from ${sql.table(TABLE)}
        where tenant = ${tenant} order by skill desc, position desc
      ) latest
      where (head ->> 'passed')::int < (head ->> 'total')::int`.execute(this.#db);
    return new Map(rows.map(({ head }) => [head.skill, head]));
  }

  async testedSkills(tenant: string): Promise<Set<string>> {
    await within(CATCH_UP_MS, this.projection.catchUp());
    const query = this.#db.selectFrom(TABLE).select("skill").distinct();
    const rows = await query.where("tenant", "=", tenant).execute();
    return new Set(rows.map(({ skill }) => skill));
  }
}

function storedRun({ data, metadata, time, position }: Recorded<RunEvent>): StoredRun {
  const { results, ...facts } = data;
  return { head: { ...facts, createdBy: metadata.actor, createdAt: time }, position, results };
}
