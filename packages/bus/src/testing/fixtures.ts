import { onTestFinished } from "vitest";
import { connectNats, type EventSource, type OutgoingEvent } from "../index.ts";

export const message = (text = "", headers = {}) => ({ headers, body: Buffer.from(text) });
export const textOf = ({ body }: { body: Uint8Array }) => Buffer.from(body).toString();
export const stream = { name: "EVENTS", subjects: ["skillplane.*.events.*"] };
export const patiently = { timeoutMs: 20_000 };

export function recordingLogger() {
  const lines = { info: [] as string[], warn: [] as string[], error: [] as string[] };
  const record = (level: keyof typeof lines) => (_: object, line: string) => {
    lines[level].push(line);
  };
  return { lines, info: record("info"), warn: record("warn"), error: record("error") };
}

export async function natsBus(url: string, logger = recordingLogger()) {
  const bus = await connectNats({ url, name: "test", logger });
  onTestFinished(() => bus.close());
  return bus;
}

export class MemoryLog implements EventSource {
  events: OutgoingEvent[] = [];
  isDown = false;
  reads = 0;

  get ids() {
    return this.events.map((event) => event.cloudEvent.id);
  }

  append(count: number, extensions = {}) {
    for (let added = 0; added < count; added++) {
      const id = crypto.randomUUID();
      this.events.push({
        subject: `skillplane.tenant-${added % 3}.events.SkillVersioned`,
        position: `${String(this.events.length + 1).padStart(10, "0")}-${id.slice(0, 8)}`,
        cloudEvent: {
          id,
          source: "/skillplane",
          type: "SkillVersioned",
          subject: "pdf-tools",
          time: "2026-01-01T00:00:00.000Z",
          data: { number: added },
          ...extensions,
        },
      });
    }
    return this;
  }

  async read(after: string, limit: number) {
    this.reads++;
    if (this.isDown) throw new Error("The log is down");
    const start = this.events.findIndex(({ position }) => position === after) + 1;
    if (after !== "" && start === 0) return undefined;
    const events = this.events.slice(start, start + limit);
    return { events, position: events.at(-1)?.position ?? after, atEnd: events.length < limit };
  }
}
