import { randomUUID } from "node:crypto";

/** About what the server adds to each record. Positions are byte offsets, so they have gaps. */
const RECORD_OVERHEAD = 90;

export interface Proposal {
  id: string;
  type: string;
  contentType: string;
  data: Uint8Array;
  metadata: Uint8Array;
}

export interface LogRecord extends Proposal {
  stream: string;
  revision: number;
  position: number;
}

/** EventStoreDB's one log and its index of streams, in memory. */
export class TransactionLog {
  readonly all: LogRecord[] = [];
  readonly #streams = new Map<string, LogRecord[]>();
  #end = 0;

  stream(name: string): LogRecord[] {
    return this.#streams.get(name) ?? [];
  }

  /**
   * Gives the last record of the append, or nothing for a wrong expected revision (-1 is "no
   * stream"). As in the server's `IndexWriter.CheckCommit`, events that all stand just after an
   * earlier revision are a repeat and succeed, and a partial repeat does not.
   */
  append(stream: string, expectedRevision: number, proposals: Proposal[]): LogRecord | undefined {
    const records = this.stream(stream);
    const next = expectedRevision + 1;
    if (next === records.length) {
      this.#writeSystemEvent();
      for (const proposal of proposals) this.#write(stream, proposal);
    } else if (!proposals.every(({ id }, index) => records[next + index]?.id === id)) {
      return undefined;
    }
    return this.stream(stream)[expectedRevision + proposals.length];
  }

  copy(): TransactionLog {
    const copy = new TransactionLog();
    for (const record of this.all) copy.#write(record.stream, record);
    return copy;
  }

  /** A real `$all` also holds statistics, metadata and projections' links, which are not JSON. */
  #writeSystemEvent(): void {
    const link = { id: randomUUID(), type: "$>", contentType: "application/octet-stream" };
    const data = Buffer.from("0@skillplane_log-skill/acme/pdf");
    this.#write("$ce-skillplane_log", { ...link, data, metadata: new Uint8Array() });
  }

  #write(stream: string, proposal: Proposal): void {
    const records = this.stream(stream);
    const record = { ...proposal, stream, revision: records.length, position: this.#end };
    records.push(record);
    this.#streams.set(stream, records);
    this.all.push(record);
    this.#end += RECORD_OVERHEAD + proposal.data.length + proposal.metadata.length;
  }
}
