import { randomUUID } from "node:crypto";
import { type DomainEvent, events, Problem, type Recorded } from "@skillplane/contracts";
import {
  type Basis,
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
import type { Histories } from "./histories.ts";

/** What a rule makes of a command: the events to append, none if nothing changes, or a refusal. */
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

/** Loads one stream, decides, and appends at the version that was loaded. */
export async function runCommand<E extends DomainEvent>(
  log: EventLog,
  histories: Histories,
  { stream, actor, decide, storedBlobs }: Command<E>,
): Promise<Outcome<E>> {
  const history = decode<E>(await histories.read(stream));

  const { command } = actor;
  const earlier = command ? history.filter((past) => past.metadata.command?.id === command.id) : [];
  const lastEarlier = earlier.at(-1);
  if (lastEarlier) {
    if (lastEarlier.metadata.command?.digest !== command?.digest) {
      throw new Problem("idempotency_mismatch", "This Idempotency-Key was used with other input.");
    }
    return outcome(history.slice(0, lastEarlier.version), earlier);
  }

  const decision = await decide(history);
  if (decision instanceof Problem) throw decision;
  if (decision.length === 0) return outcome(history, []);

  const basis = {
    position: history.at(-1)?.position,
    blobs: storedBlobs?.(decision).map((digest) => ({ digest, tenant: actor.tenant })),
  };
  const appended = decode<E>(await append(log, stream, history.length, basis, decision, actor));
  return outcome([...history, ...appended], appended);
}

/** The events name the append's span, so that whatever reads them continues from it. */
function append(
  log: EventLog,
  stream: string,
  version: number,
  basis: Basis,
  decision: DomainEvent[],
  actor: Actor,
): Promise<StoredEvent[]> {
  const attributes = {
    "skillplane.stream": stream,
    "skillplane.event.types": decision.map(({ type }) => type),
  };
  const name = `append ${stream.split("/", 1)[0]}`;
  return inSpan(actor.trace, { name, attributes }, async (span) => {
    const author = { ...actor, trace: traceOf(span) ?? actor.trace };
    const time = new Date().toISOString();
    const newEvents = decision.map((event) => envelope(event, author, time));
    const stored = await log.append(stream, version, newEvents, basis);
    for (const { type } of stored) metrics.eventsAppended.inc({ type });
    return stored;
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
