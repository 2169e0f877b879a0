import { accessEvents } from "./access/events.ts";
import { accessOperations } from "./access/operations.ts";
import { agentEvents } from "./agents/events.ts";
import { agentOperations } from "./agents/operations.ts";
import { calibrationEvents } from "./calibration/events.ts";
import { impactEvents } from "./calibration/impact-events.ts";
import { impactOperations } from "./calibration/impact-operations.ts";
import { jobOperations } from "./calibration/job-operations.ts";
import { reportOperations } from "./calibration/report-operations.ts";
import { runOperations } from "./calibration/run-operations.ts";
import { scenarioOperations } from "./calibration/scenario-operations.ts";
import type { EventOf } from "./event.ts";
import { executionEvents } from "./executions/events.ts";
import { executionOperations } from "./executions/operations.ts";
import { policyEvents } from "./governance/events.ts";
import { policyOperations } from "./governance/operations.ts";
import { offerEvents } from "./offers/events.ts";
import { offerOperations } from "./offers/operations.ts";
import { packagingOperations } from "./packaging/operations.ts";
import { selectionOperations } from "./selection/operations.ts";
import { sessionEvents } from "./sessions/events.ts";
import { sessionOperations } from "./sessions/operations.ts";
import { skillEvents } from "./skills/events.ts";
import { exampleOperations } from "./skills/examples.ts";
import { skillOperations } from "./skills/operations.ts";
import { registerOperations } from "./skills/register.ts";
import { sourceEvents } from "./sources/events.ts";
import { sourceOperations } from "./sources/operations.ts";
import { storageOperations } from "./storage/operations.ts";
import { teamOperations } from "./teams/operations.ts";
import { waitingOperations } from "./teams/waiting-operations.ts";
import { historyOperations } from "./versions/history-operations.ts";
import { labelOperations } from "./versions/label-operations.ts";
import { purgeOperations } from "./versions/purge-operations.ts";

type AllOperations = typeof accessOperations &
  typeof offerOperations &
  typeof agentOperations &
  typeof executionOperations &
  typeof skillOperations &
  typeof exampleOperations &
  typeof labelOperations &
  typeof historyOperations &
  typeof purgeOperations &
  typeof policyOperations &
  typeof teamOperations &
  typeof waitingOperations &
  typeof registerOperations &
  typeof packagingOperations &
  typeof sourceOperations &
  typeof storageOperations &
  typeof scenarioOperations &
  typeof reportOperations &
  typeof runOperations &
  typeof impactOperations &
  typeof jobOperations &
  typeof selectionOperations &
  typeof sessionOperations;

export const operations: AllOperations = {
  ...accessOperations,
  ...offerOperations,
  ...agentOperations,
  ...executionOperations,
  ...skillOperations,
  ...exampleOperations,
  ...labelOperations,
  ...historyOperations,
  ...purgeOperations,
  ...policyOperations,
  ...teamOperations,
  ...waitingOperations,
  ...registerOperations,
  ...packagingOperations,
  ...sourceOperations,
  ...storageOperations,
  ...scenarioOperations,
  ...reportOperations,
  ...runOperations,
  ...impactOperations,
  ...jobOperations,
  ...selectionOperations,
  ...sessionOperations,
};
export type Operations = typeof operations;

export const events = {
  ...accessEvents,
  ...offerEvents,
  ...agentEvents,
  ...skillEvents,
  ...impactEvents,
  ...calibrationEvents,
  ...policyEvents,
  ...sourceEvents,
  ...sessionEvents,
  ...executionEvents,
};
export type DomainEvent = EventOf<typeof events>;
