import { randomUUID } from "node:crypto";
import { type DomainEvent, events, Problem, type Recorded } from "@skillplane/contracts";
import {
  type EventLog,
  type NewEvent,
  type Position,
  START,
  type StoredEvent,
} from "@skillplane/event-store";
import { inSpan, traceOf } from "@skillplane/tracing";
import type { Actor } from "../access/caller.ts";
import { metrics } from "../telemetry/metrics.ts";
import { decode } from "./decode.ts";

/** The result of deciding a command: the events to append (none for no change), or a refusal. */
export type Decision<E> = E[] | Problem;

export interface Command<E> {
  stream: string;
  actor: Actor;
  decide(history: Recorded<E>[]): Decision<E> | Promise<Decision<E>>;
  /** The digests of the blobs that were stored for the decided events. */
  storedBlobs?(decided: E[]): readonly string[];
}

export interface Outcome<E> {
  /** The stream as the command left it. */
  history: Recorded<E>[];
  /** The events that the command appended, now or on its first attempt. */
  appended: Recorded<E>[];
  position: Position;
}

/** A stream as a command found it. An append to it is refused if the stream has grown since. */
export interface LoadedStream<E> {
  name: string;
  actor: Actor;
  history: Recorded<E>[];
  /** Set if the stream shows that this command already ran, under the same Idempotency-Key. */
  earlierOutcome?: Outcome<E> | undefined;
}

export function loadedStream<E>(
  name: string,
  actor: Actor,
  stored: readonly StoredEvent[],
): LoadedStream<E> {
  const history = decode<E>(stored);
  const { command } = actor;
  const earlier = command ? history.filter((past) => past.metadata.command?.id === command.id) : [];
  const lastEarlier = earlier.at(-1);
  if (lastEarlier && lastEarlier.metadata.command?.digest !== command?.digest) {
    throw new Problem("idempotency_mismatch", "This Idempotency-Key was used with other input.");
  }
  const earlierOutcome = lastEarlier && outcome(history.slice(0, lastEarlier.version), earlier);
  return { name, actor, history, earlierOutcome };
}

/** Each event carries this append's span, so that the work of its readers joins the same trace. */
export async function appendTo<E extends DomainEvent>(
  log: EventLog,
  { name: stream, actor, history }: LoadedStream<E>,
  decided: E[],
  blobDigests: readonly string[],
): Promise<Outcome<E>> {
  if (decided.length === 0) return outcome(history, []);
  const preconditions = {
    position: history.at(-1)?.position,
    blobs: blobDigests.map((digest) => ({ digest, tenant: actor.tenant })),
  };
  const attributes = {
    "skillplane.stream": stream,
    "skillplane.event.types": decided.map(({ type }) => type),
  };
  const name = `append ${stream.split("/", 1)[0]}`;
  return inSpan(actor.trace, { name, attributes }, async (span) => {
    const author = { ...actor, trace: traceOf(span) ?? actor.trace };
    const time = new Date().toISOString();
    const newEvents = decided.map((event) => envelope(event, author, time));
    const appended = decode<E>(await log.append(stream, history.length, newEvents, preconditions));
    for (const { type } of appended) metrics.eventsAppended.inc({ type });
    return outcome([...history, ...appended], appended);
  });
}

function outcome<E>(history: Recorded<E>[], appended: Recorded<E>[]): Outcome<E> {
  return { history, appended, position: history.at(-1)?.position ?? START };
}

function envelope({ type, data }: DomainEvent, actor: Actor, time: string): NewEvent {
  const { tenant, name, tokenId, command, trace } = actor;
  return {
    id: randomUUID(),
    type,
    schemaVersion: events[type].schemaVersion,
    time,
    data,
    metadata: { tenant, actor: name, tokenId, command, ...trace },
  };
}
