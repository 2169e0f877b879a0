import {
  type Message,
  PARCEL_HEADER,
  pack,
  parseParcelHeader,
  partBytes,
  type Subscription,
  unpack,
} from "@skillplane/bus";
import {
  isRead,
  type Operation,
  type Operations,
  type Output,
  operations,
  type ParsedInput,
  requestTooLarge,
} from "@skillplane/contracts";
import type { Parcels } from "@skillplane/event-store";
import { type Caller, requireAccess } from "../access/caller.ts";
import { decodeInput, encodeJson } from "../json/json.ts";
import type { ReserveBytes } from "../runtime/admission.ts";
import { type EndpointParts, type Request, serveEndpoint } from "./endpoint.ts";
import { tenantParcels } from "./parcels.ts";

/** An output that its handler has already written as JSON in UTF-8. */
export class EncodedOutput {
  readonly body: Uint8Array;

  constructor(body: Uint8Array) {
    this.body = body;
  }
}

/**
 * Answers one operation. The token, its scope and the input have been checked before it is called.
 * It returns the operation's output, or throws a `Problem` to refuse. Most handlers ignore
 * `reserve`. One that loads far more data than its request holds, such as an export, first calls it
 * with the size, so that an overloaded process can refuse.
 */
export type Handler<O extends Operation> = (
  input: ParsedInput<O>,
  caller: Caller,
  reserve: ReserveBytes,
) => Output<O> | Promise<Output<O> | EncodedOutput>;

/** The handlers of the operations with these names. */
export type Handlers<Name extends keyof Operations> = {
  [Key in Name]: Handler<Operations[Key]>;
};

/** Serves every operation that the contracts declare for a service. */
export function serveOperations(
  parts: EndpointParts,
  parcels: Parcels,
  service: string,
  handlers: Partial<Handlers<keyof Operations>>,
): Promise<Subscription> {
  const answers = new Map<string, (request: Request) => Promise<Message>>();
  for (const [key, operation] of Object.entries(operations)) {
    if (operation.service !== service) continue;
    const handler = handlers[key as keyof Operations] as Handler<Operation> | undefined;
    if (!handler) throw new Error(`The ${service} service has no handler for ${key}.`);
    answers.set(operation.name, (request) => answer(operation, handler, request));
  }
  return serveEndpoint(parts, service, answers);

  async function answer(
    operation: Operation,
    handler: Handler<Operation>,
    request: Request,
  ): Promise<Message> {
    const { caller, idempotencyKey, reserve } = request;
    const { tenant } = caller;
    requireAccess(caller, operation);
    const sent = await bodyOf(operation, request);
    if (sent.length > operation.maxBytes) throw requestTooLarge(operation);
    const { input, digest } = await decodeInput(tenant, operation, sent, Boolean(idempotencyKey));
    if (idempotencyKey && digest) caller.command = { id: idempotencyKey, digest };

    const output = await handler(input, caller, reserve);
    const body = output instanceof EncodedOutput ? output.body : await encodeJson(tenant, output);
    if (isRead(operation)) reserve(body.length);
    return pack({ headers: {}, body }, tenantParcels(parcels, tenant), parts.bus.maxPayload);
  }

  async function bodyOf(operation: Operation, request: Request): Promise<Uint8Array> {
    const { message, caller, reserve } = request;
    if (message.headers[PARCEL_HEADER] === undefined) return message.body;
    const { id, count } = parseParcelHeader(message.headers[PARCEL_HEADER]);
    const size = partBytes(parts.bus.maxPayload);
    try {
      if ((count - 1) * size >= operation.maxBytes) throw requestTooLarge(operation);
      reserve(count * size);
      return await unpack(message, tenantParcels(parcels, caller.tenant));
    } finally {
      await parcels.discard(caller.tenant, id);
    }
  }
}
