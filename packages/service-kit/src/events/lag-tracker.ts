import { type SpanPlan, startSpan } from "@skillplane/tracing";

/** The parts of an event that lag and spans are made from. */
export interface Handled {
  time: string;
  traceparent?: string | undefined;
}

/** How far one reader of a log has come, as its lag and as spans in the events' own traces. */
export class LagTracker {
  /** Older events are being replayed. They get no span, since their traces have ended. */
  readonly #started = new Date().toISOString();
  #currentAt = Date.now();

  /** The time since the reader was last up to date. Polling alone accounts for up to a second. */
  get lagSeconds(): number {
    return (Date.now() - this.#currentAt) / 1000;
  }

  /** Notes that the reader has read every event that the log held at that time. */
  wasCurrentAt(time: number): void {
    this.#currentAt = Math.max(this.#currentAt, Math.min(time, Date.now()));
  }

  /** Records a page's lag and spans. Call it only on success, since a failed page is retried. */
  handled<E extends Handled>(page: E[], startTime: number, plan: (event: E) => SpanPlan): void {
    const last = page.at(-1);
    if (last) this.wasCurrentAt(Date.parse(last.time));
    for (const event of page) {
      if (event.time >= this.#started) startSpan(event, { ...plan(event), startTime }).end();
    }
  }
}
