import type { Message } from "../bus.ts";
import type { OutgoingEvent } from "./events.ts";

/** CloudEvents 1.0 in structured mode: the body is the whole event. */
export function toMessage({ cloudEvent, position }: OutgoingEvent): Message {
  const { id, traceparent } = cloudEvent;
  const event = { specversion: "1.0", datacontenttype: "application/json", ...cloudEvent };
  return {
    headers: {
      "Content-Type": "application/cloudevents+json",
      "Nats-Msg-Id": id,
      "Skillplane-Position": position,
      // A value unfit for a header would hold up every later event.
      ...(typeof traceparent === "string" && /^[\w-]{1,256}$/.test(traceparent) && { traceparent }),
    },
    body: Buffer.from(JSON.stringify(event)),
  };
}
