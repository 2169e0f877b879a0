import { type SpanPlan, startSpan } from "@skillplane/tracing";

/** The parts of an event that lag and spans are made from. */
export interface Handled {
  time: string;
  traceparent?: string | undefined;
}

/** How far one reader of a log has come, as its lag and as spans in the events' own traces. */
export class LagTracker {
  /**
   * Events from before this time are being replayed. They get no span, since their traces have
   * ended.
   */
  readonly #started = new Date().toISOString();
  #currentAt = Date.now();

  /** The reader polls each second, so up to a second of this is no real delay. */
  get lagSeconds(): number {
    return (Date.now() - this.#currentAt) / 1000;
  }

  /** Notes that the reader has read every event that the log held at that time. */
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
