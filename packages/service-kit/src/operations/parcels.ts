import {
  PARCEL_SERVICE,
  PART_HEADER,
  type ParcelParts,
  parseParcelHeader,
  type Subscription,
} from "@skillplane/bus";
import { Problem, subjects } from "@skillplane/contracts";
import type { Parcels } from "@skillplane/event-store";
import { type EndpointParts, serveEndpoint } from "./endpoint.ts";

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
  const pattern = subjects.request("*", PARCEL_SERVICE, "*");
  return serveEndpoint(parts, pattern, PARCEL_SERVICE, async ({ name, message, caller }) => {
    const { id, count: index } = parseParcelHeader(message.headers[PART_HEADER]);
    const own = tenantParcels(parcels, caller.tenant);
    if (name === "read") return { headers: {}, body: await own.read(id, index) };
    if (name !== "write") throw new Problem("not_found", "A parcel can be written or read.");
    await own.write(id, index, message.body);
    return { headers: {}, body: new Uint8Array() };
  });
}
