import { type SpanPlan, startSpan } from "@skillplane/tracing";

/** What a reader's progress needs to know of an event. */
export interface Handled {
  time: string;
  traceparent?: string | undefined;
}

/** How far one reader of a log has come, as its lag and as spans in the events' own traces. */
export class Progress {
  /** What is older than the reader is history, whose traces ended long ago. */
  readonly #started = new Date().toISOString();
  #currentAt = Date.now();

  /** The reader polls each second, so up to a second of this is no real delay. */
  get lagSeconds(): number {
    return (Date.now() - this.#currentAt) / 1000;
  }

  /** The reader has everything that the log held at that time. */
  wasCurrentAt(time: number): void {
    this.#currentAt = Math.max(this.#currentAt, Math.min(time, Date.now()));
  }

  /** Call it after a success only: a page that fails comes again each second. */
  handled<E extends Handled>(page: E[], startTime: number, plan: (event: E) => SpanPlan): void {
    const last = page.at(-1);
    if (last) this.wasCurrentAt(Date.parse(last.time));
    for (const event of page) {
      if (event.time >= this.#started) startSpan(event, { ...plan(event), startTime }).end();
    }
  }
}
