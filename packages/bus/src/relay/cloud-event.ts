import type { Message } from "../bus.ts";
import type { OutgoingEvent } from "./events.ts";

/** Enough for these headers, and for those that a relay adds. */
const HEADER_BYTES = 1024;

/**
 * CloudEvents 1.0 in structured mode: the body is the whole event. One that is too large for a
 * message goes without its data, since it would otherwise hold up every later event.
 */
export function toMessage({ cloudEvent, position }: OutgoingEvent, maxBytes: number): Message {
  const { id, traceparent } = cloudEvent;
  const event = { specversion: "1.0", datacontenttype: "application/json", ...cloudEvent };
  const whole = Buffer.from(JSON.stringify(event));
  const fits = whole.length + HEADER_BYTES <= maxBytes;
  return {
    headers: {
      "Content-Type": "application/cloudevents+json",
      "Nats-Msg-Id": id,
      "Skillplane-Position": position,
      // A value unfit for a header would hold up every later event.
      ...(typeof traceparent === "string" && /^[\w-]{1,256}$/.test(traceparent) && { traceparent }),
    },
    body: fits
      ? whole
      : Buffer.from(JSON.stringify({ ...event, data: undefined, dataomitted: true })),
  };
}
