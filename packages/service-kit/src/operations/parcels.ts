import {
  type Message,
  PARCEL_SERVICE,
  PART_HEADER,
  type ParcelParts,
  parseParcelHeader,
  partBytes,
  type Subscription,
} from "@skillplane/bus";
import { formatBytes, limits, operations, Problem, sendsJsonBody } from "@skillplane/contracts";
import type { Parcels } from "@skillplane/event-store";
import { type Caller, mayCall } from "../access/caller.ts";
import { type EndpointParts, type Request, serveEndpoint } from "./endpoint.ts";

/** Parts get this many times the rate limit of requests, so that the largest upload always fits. */
const PARTS_PER_REQUEST = 100;

export function tenantParcels(parcels: Parcels, tenant: string): ParcelParts {
  return {
    write: (id, index, bytes) => parcels.writePart(tenant, id, index, bytes),
    read: async (id, index) => {
      const part = await parcels.readPart(tenant, id, index);
      if (part) return part;
      throw new Problem("not_found", `Part ${index} of the parcel is missing or has expired.`);
    },
  };
}

/** Lets a client that has only the bus send and fetch bodies larger than one message. */
export function serveParcels(parts: EndpointParts, parcels: Parcels): Promise<Subscription> {
  async function read({ message, caller, reserve }: Request): Promise<Message> {
    reserve(partBytes(parts.bus.maxPayload));
    const { id, count: index } = parseParcelHeader(message.headers[PART_HEADER]);
    return { headers: {}, body: await tenantParcels(parcels, caller.tenant).read(id, index) };
  }

  async function write({ message, caller }: Request): Promise<Message> {
    const { id, count: index } = parseParcelHeader(message.headers[PART_HEADER]);
    checkMayWrite(caller, index * message.body.length);
    if (message.body.length > limits.busMessageBytes) {
      const most = formatBytes(limits.busMessageBytes);
      throw new Problem("limit_exceeded", `A part of a parcel is past its limit of ${most}.`);
    }
    await parcels.writePart(caller.tenant, id, index, message.body);
    return { headers: {}, body: new Uint8Array() };
  }

  const requestsPerMinute = parts.requestsPerMinute * PARTS_PER_REQUEST;
  return serveEndpoint(
    { ...parts, requestsPerMinute },
    PARCEL_SERVICE,
    new Map(Object.entries({ read, write })),
  );
}

/** A parcel is the body of a request, so a token may write no more than it could go on to send. */
function checkMayWrite(caller: Caller, bytesBefore: number): void {
  const sizes = Object.values(operations)
    .filter((operation) => sendsJsonBody(operation) && mayCall(caller, operation))
    .map(({ maxBytes }) => maxBytes);
  if (sizes.length === 0) {
    throw new Problem("forbidden", "This token may send no request with a body, and so no parcel.");
  }
  const limit = Math.max(...sizes);
  if (bytesBefore < limit) return;
  const detail = `The parcel is past the limit of ${formatBytes(limit)}, the largest request that this token may send.`;
  throw new Problem("limit_exceeded", detail);
}
