import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export interface ReceivedSpan {
  service: string;
  name: string;
  traceId: string;
  spanId: string;
  parentSpanId?: string;
  attributes: Record<string, unknown>;
}

type Value = { arrayValue?: { values: Value[] } };

const plain = (value: Value): unknown =>
  value.arrayValue ? value.arrayValue.values.map(plain) : Object.values(value)[0];

const attributesOf = ({ attributes }: { attributes: { key: string; value: Value }[] }) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, plain(value)]));

/** An OTLP endpoint on loopback that keeps what it is sent. */
export async function startCollector() {
  const bodies: string[] = [];
  const spans: ReceivedSpan[] = [];
  let hangs = false;

  const server = createServer(async (request, response) => {
    if (hangs) return;
    const body = await text(request);
    bodies.push(body);
    for (const { resource, scopeSpans } of JSON.parse(body).resourceSpans) {
      const service = attributesOf(resource)["service.name"];
      for (const span of scopeSpans.flatMap((scope: { spans: unknown[] }) => scope.spans)) {
        spans.push({ ...span, service, attributes: attributesOf(span) });
      }
    }
    response.writeHead(200, { "content-type": "application/json" }).end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    /** Makes a process send its spans here, promptly. */
    env: {
      OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
      OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
      OTEL_BSP_SCHEDULE_DELAY: "50",
    },
    bodies,
    spans,
    /** From now on it takes requests and never answers. */
    hang() {
      hangs = true;
    },
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Each span of a trace as the path to it from the root. A lost parent shows as `?`. */
export function pathsIn(spans: ReceivedSpan[], traceId: string) {
  const byId = new Map(spans.filter((s) => s.traceId === traceId).map((s) => [s.spanId, s]));
  function pathTo(span: ReceivedSpan | undefined): string[] {
    if (!span) return ["?"];
    const above = span.parentSpanId ? pathTo(byId.get(span.parentSpanId)) : [];
    return [...above, `${span.service.replace("skillplane-", "")}: ${span.name}`];
  }
  return [...byId.values()].map(pathTo);
}
