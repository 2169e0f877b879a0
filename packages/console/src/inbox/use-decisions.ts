import { notifications } from "@mantine/notifications";
import type { ReportGroup } from "@skillplane/contracts";
import { useState } from "react";
import { useWriteEach } from "../api/write-each.ts";
import { counted } from "../ui/format.tsx";

/** A group, and those of its reports that go on waiting. */
export interface DecisionTarget {
  group: ReportGroup;
  except: string[];
}

interface Decisions {
  /** With a `name`, the scenarios go to that skill in place of each group's own. */
  accept: (groups: DecisionTarget[], name?: string) => void;
  dismiss: (groups: DecisionTarget[]) => void;
  isPending: boolean;
  /** By group, when it was accepted or dismissed. */
  settledAt: ReadonlyMap<string, number>;
  /** By group, why the last decision on it was refused. */
  refusals: ReadonlyMap<string, string>;
}

export function useDecisions(onSettled: (group: string) => void): Decisions {
  const [settledAt, setSettledAt] = useState(new Map<string, number>());
  const [refusals, setRefusals] = useState(new Map<string, string>());

  function record(
    verb: string,
    done: { id: string; reports: string[] }[],
    refused: { input: { id: string }; error: Error }[],
  ): void {
    const now = Date.now();
    setSettledAt((before) => new Map([...before, ...done.map(({ id }) => [id, now] as const)]));
    for (const { id } of done) onSettled(id);
    setRefusals(new Map(refused.map(({ input, error }) => [input.id, error.message])));

    const messages = counted(done.flatMap(({ reports }) => reports).length, "message");
    const left =
      refused.length > 0 ? ` The server refused ${counted(refused.length, "group")}.` : "";
    // Decisions come faster than notifications close, so a queued one would be out of date.
    notifications.clean();
    notifications.show({ color: left ? "red" : undefined, message: `${verb} ${messages}.${left}` });
  }

  const accept = useWriteEach("acceptReportGroup", ({ done, refused }) =>
    record("Accepted", done, refused),
  );
  const dismiss = useWriteEach("dismissReportGroup", ({ done, refused }) =>
    record("Dismissed", done, refused),
  );

  return {
    accept: (groups, name) =>
      accept.send(groups.map(({ group: { id }, except }) => ({ id, except, name }))),
    dismiss: (groups) => dismiss.send(groups.map(({ group: { id }, except }) => ({ id, except }))),
    isPending: accept.isPending || dismiss.isPending,
    settledAt,
    refusals,
  };
}
