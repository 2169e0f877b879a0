import type { EventStream } from "@skillplane/bus";
import { events, executionEvents, subjects } from "@skillplane/contracts";

// Both logs publish under `events.`, so each JetStream stream must list its own event types.
const subjectsOf = (types: string[]): string[] => types.map((type) => subjects.event("*", type));

export const catalogueStream: EventStream = {
  name: "SKILLPLANE_EVENTS",
  subjects: subjectsOf(Object.keys(events).filter((type) => !(type in executionEvents))),
};

export const executionStream: EventStream = {
  name: "SKILLPLANE_EXECUTIONS",
  subjects: subjectsOf(Object.keys(executionEvents)),
  maxMessages: 500_000,
};
