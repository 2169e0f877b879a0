import { callOperation, type Requester } from "@skillplane/bus/calls";
import { natsRequester, type RequestingConnection } from "@skillplane/bus/nats-requester";
import { DEFAULT_TENANT, parseInput, tenantName } from "@skillplane/contracts";
import { type Client, clientOver } from "./client.ts";

interface BusCredentials {
  token: string;
  /** The token's tenant; `default` unless given. */
  tenant?: string;
}

/** A client on a connection from `@nats-io/transport-node`, which stays yours to close. */
export function createNatsClient(
  options: BusCredentials & { connection: RequestingConnection },
): Client {
  return createBusClient(natsRequester(options.connection), options);
}

export function createBusClient(requester: Requester, credentials: BusCredentials): Client {
  const { token } = credentials;
  const tenant = parseInput(tenantName, credentials.tenant ?? DEFAULT_TENANT);
  return clientOver((operation, input, options) =>
    callOperation(requester, operation, input, { ...options, tenant, token }),
  );
}
