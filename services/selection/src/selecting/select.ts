import { randomUUID } from "node:crypto";
import { type SelectRequest, type TurnRequest, traceIdOf } from "@skillplane/contracts";
import { START } from "@skillplane/event-store";
import {
  type Caller,
  type Handlers,
  type Platform,
  requireScope,
  within,
} from "@skillplane/service-kit";
import type { LiveIndex } from "../live/live-index.ts";
import type { VectorProvider } from "../meaning/vector-provider.ts";
import type { Misses } from "../sessions/misses.ts";
import { recordedParts } from "../sessions/records.ts";
import { afterTurn, mergeRequest, type Session } from "../sessions/session.ts";
import type { Sessions } from "../sessions/sessions.ts";
import { inSelectionSpan } from "../spans.ts";
import { type PlanResult, plan } from "./plan.ts";
import { encodeReply, type UnencodedReply } from "./reply.ts";
import { TURN_WAIT_MS } from "./selectable-versions.ts";

const BEHIND = "The catalogue has not reached `after`, so a recent change may be missing.";
const UNREAD = "The session could not be read, so this selection neither used nor changed it.";
const UNSAVED = "The session could not be written, so this selection may not be recorded.";

export function selectHandlers(
  { logger, fallbacks, selectionCounts }: Platform,
  live: LiveIndex,
  vectorProvider: VectorProvider,
  sessions: Sessions,
  misses: Misses,
): Handlers<"select"> {
  async function planFor(
    caller: Caller,
    input: SelectRequest,
    request: TurnRequest,
  ): Promise<PlanResult> {
    const { message, attachments, explain } = input;
    const indexed = live.of(caller.tenant);
    // No other mode scores the message.
    const vectors =
      request.mode === "auto"
        ? vectorProvider.forRequest(indexed, { message, attachments })
        : undefined;
    const planned = await plan(indexed, { message, attachments, explain, ...request }, vectors);
    if (planned.fallback) fallbacks.count(planned.fallback.reason);
    return planned;
  }

  async function selectAlone(input: SelectRequest, caller: Caller): Promise<UnencodedReply> {
    return replyOf(await planFor(caller, input, mergeRequest(input)));
  }

  async function selectInSession(
    id: string,
    input: SelectRequest,
    caller: Caller,
  ): Promise<UnencodedReply> {
    requireScope(caller, "runtime", "Selecting in a session");
    const { tenant } = caller;
    let session: Session;
    try {
      session = await within(TURN_WAIT_MS, sessions.read(tenant, id));
    } catch (err) {
      logger.warn({ err, trace: caller.trace }, "could not read a session");
      return withWarning(await selectAlone(input, caller), UNREAD);
    }

    const request = mergeRequest(input, session);
    const planned = await planFor(caller, input, request);
    const { keepMessages } = live.defaultsOf(tenant);
    const record = {
      id: randomUUID(),
      session: id,
      time: new Date().toISOString(),
      traceId: traceIdOf(caller.trace.traceparent),
      catalogueEvent: planned.lastEvent?.id ?? null,
      request,
      ...recordedParts(input, planned.selection.plan, keepMessages),
    };
    const next = afterTurn(session, planned.selection.plan.selected, input.turn);
    try {
      await within(TURN_WAIT_MS, sessions.recordTurn(tenant, session, next, record));
      if (!input.trial) misses.noticeTurn(caller, session, record);
      return { ...replyOf(planned), selectionId: record.id };
    } catch (err) {
      logger.warn({ err, trace: caller.trace }, "could not write a session");
      return withWarning(replyOf(planned), UNSAVED);
    }
  }

  return {
    select: (input, caller) =>
      inSelectionSpan(input, caller, async () => {
        const isFresh = await live.reach(input.after);
        const reply = await (input.session === undefined
          ? selectAlone(input, caller)
          : selectInSession(input.session, input, caller));
        if (!input.trial) selectionCounts.add(caller.tenant, reply);
        return isFresh ? reply : withWarning(reply, BEHIND);
      }).then(encodeReply),
  };
}

function replyOf({ selection: { plan, parts }, lastEvent }: PlanResult): UnencodedReply {
  return { parts, position: lastEvent?.position ?? START, ...plan };
}

function withWarning(reply: UnencodedReply, warning: string): UnencodedReply {
  return { ...reply, warnings: [...reply.warnings, warning] };
}
