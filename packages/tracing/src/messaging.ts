import { SpanKind } from "@opentelemetry/api";
import type { SpanPlan } from "./spans.ts";

/** A span in OpenTelemetry's messaging conventions. Its name has no tenant, so names stay few. */
export function natsSpan(
  operation: "send" | "process",
  subject: string,
  template: string,
): SpanPlan {
  return {
    name: `${operation} ${template}`,
    kind: operation === "send" ? SpanKind.PRODUCER : SpanKind.CONSUMER,
    attributes: {
      "messaging.system": "nats",
      "messaging.operation.name": operation,
      "messaging.operation.type": operation,
      "messaging.destination.name": subject,
      "messaging.destination.template": template,
    },
  };
}
