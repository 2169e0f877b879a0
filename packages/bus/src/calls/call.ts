import {
  type CallOptions,
  callHeaders,
  type Operation,
  type Output,
  requestTooLarge,
  subjects,
} from "@skillplane/contracts";
import { inSpan, natsSpan, traceOf } from "@skillplane/tracing";
import type { Message, Requester } from "../bus.ts";
import { PARCEL_SERVICE, PART_HEADER, type ParcelParts, pack, unpack } from "./parcel.ts";
import { jsonMessage, orThrow, readJson } from "./protocol.ts";

export interface BusCall extends CallOptions {
  tenant: string;
  token: string;
}

/** Calls an operation over the bus, whatever the size of its input and output. */
export async function callOperation<O extends Operation>(
  requester: Requester,
  operation: O,
  input: unknown,
  call: BusCall,
): Promise<Output<O>> {
  const reply = await callEncoded(requester, operation, jsonMessage(input).body, call);
  return readJson(reply) as Output<O>;
}

/** `callOperation` for encoded JSON. The input's buffer may be unusable afterwards. */
export function callEncoded(
  requester: Requester,
  operation: Operation,
  input: Uint8Array,
  call: BusCall,
): Promise<Uint8Array> {
  const subjectFor = (tenant: string): string =>
    subjects.request(tenant, operation.service, operation.name);
  const plan = natsSpan("send", subjectFor(call.tenant), subjectFor("{tenant}"));
  return inSpan(call.trace, plan, (span) =>
    exchange(requester, operation, input, { ...call, trace: traceOf(span) }),
  );
}

async function exchange(
  requester: Requester,
  operation: Operation,
  input: Uint8Array,
  call: BusCall,
): Promise<Uint8Array> {
  const deadline = Date.now() + (call.timeoutMs ?? operation.timeoutMs);
  const common = { authorization: `Bearer ${call.token}`, ...callHeaders(call) };

  async function send(service: string, name: string, message: Message): Promise<Message> {
    const subject = subjects.request(call.tenant, service, name);
    const headers = { ...message.headers, ...common };
    const timeoutMs = Math.max(1, deadline - Date.now());
    return orThrow(await requester.request(subject, { ...message, headers }, { timeoutMs }));
  }

  const parts: ParcelParts = {
    write: async (id, index, body) => {
      await send(PARCEL_SERVICE, "write", { headers: { [PART_HEADER]: `${id};${index}` }, body });
    },
    read: async (id, index) => {
      const headers = { [PART_HEADER]: `${id};${index}` };
      return (await send(PARCEL_SERVICE, "read", { headers, body: new Uint8Array() })).body;
    },
  };

  const request = { headers: {}, body: input };
  if (request.body.length > operation.maxBytes) throw requestTooLarge(operation);
  const packed = await pack(request, parts, requester.maxPayload);
  const reply = await send(operation.service, operation.name, packed);
  return unpack(reply, parts);
}
