import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import type { Bus } from "@skillplane/bus";
import type { EncoderReport, ProcessStatus } from "@skillplane/contracts";
import { type Database, ignoreOutage, LogRewound, type Store, sql } from "@skillplane/event-store";
import type { Events, Reader } from "../events/events.ts";
import type { Lifecycle } from "../runtime/lifecycle.ts";

const REPORT_MS = 2000;
/** A process that has been silent for this long is taken to be gone. */
const SILENCE = sql`interval '15 seconds'`;

export type LogName = "log" | "executionLog";

interface Report extends Omit<ProcessStatus, "readers" | "reportedAt"> {
  readers: (Reader & { log: LogName })[];
}

/** Writes this process's status to the database, so that `doctor` can list every replica. */
export class StatusReporter {
  readonly #id = randomUUID();
  readonly #store: Store;
  readonly #bus: Bus;
  readonly #describeEncoder: () => EncoderReport | undefined;
  readonly #services: string[] = [];
  readonly #logs = new Map<LogName, Events>();

  constructor(
    store: Store,
    bus: Bus,
    lifecycle: Lifecycle,
    describeEncoder: () => EncoderReport | undefined,
  ) {
    this.#store = store;
    this.#bus = bus;
    this.#describeEncoder = describeEncoder;
    lifecycle.onStop(() =>
      sql`delete from store.processes where id = ${this.#id}`.execute(store.db),
    );
    lifecycle.every(REPORT_MS, "report this process's status", () =>
      this.report().catch(ignoreOutage),
    );
  }

  watch(log: LogName, events: Events): void {
    this.#logs.set(log, events);
  }

  addService(service: string): Promise<void> {
    this.#services.push(service);
    return this.report();
  }

  /** Why this process should get no traffic. It reveals no user data, since `/readyz` is public. */
  whyNotReady(): string | undefined {
    if (!this.#bus.connected) return "The server is not connected to NATS.";
    if (this.#readers().some(({ isRewound }) => isRewound)) return new LogRewound().message;
    const stopped = this.#readers().find(({ fault }) => fault !== undefined);
    return (
      stopped &&
      `The projection "${stopped.name}" has stopped at an event that it cannot handle. ` +
        "`skillplane doctor` and the log have the cause."
    );
  }

  async report(): Promise<void> {
    const report: Report = {
      name: `${hostname()}/${process.pid}`,
      services: this.#services,
      isOnBus: this.#bus.connected,
      wasDiskFull: this.#store.wasDiskFull(),
      readers: this.#readers(),
      encoder: this.#describeEncoder(),
    };
    await sql`
      with forgotten as (
        delete from store.processes where id in (
          select id from store.processes
          where reported_at < now() - ${SILENCE} and id <> ${this.#id} for update skip locked
        )
      )
      insert into store.processes (id, report, reported_at)
      values (${this.#id}, ${JSON.stringify(report)}, now())
      on conflict (id) do update set report = excluded.report, reported_at = now()
    `.execute(this.#store.db);
  }

  #readers(): Report["readers"] {
    return [...this.#logs].flatMap(([log, events]) =>
      events.readers().map((reader) => ({ ...reader, log })),
    );
  }
}

export async function readReports(db: Database): Promise<(Report & { reportedAt: string })[]> {
  const { rows } = await sql<{ report: Report; reported_at: Date }>`
    select report, reported_at from store.processes
    where reported_at >= now() - ${SILENCE} order by id`.execute(db);
  return rows.map((row) => ({ ...row.report, reportedAt: row.reported_at.toISOString() }));
}
