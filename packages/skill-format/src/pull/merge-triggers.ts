import { isDeepStrictEqual } from "node:util";
import {
  fieldsIn,
  messageKey,
  type TriggerHistory,
  type Triggers,
  triggerFields,
} from "@skillplane/contracts";
import { quote } from "../text.ts";

/** One item of a list, one term of the glossary, or a number. */
interface TriggerEntry {
  field: keyof Triggers;
  /** The item or the term. A number has none. */
  key?: string;
  value: string | number | true;
}

export interface TriggerChange extends Omit<TriggerEntry, "value"> {
  before: TriggerEntry["value"] | undefined;
  /** Undefined removes the entry. */
  value: TriggerEntry["value"] | undefined;
}

export interface MergedTriggers {
  /** What the tree lacks of the server's changes. */
  changes: TriggerChange[];
  /** One for each entry that the tree and the server changed in different ways. */
  conflicts: string[];
}

/** A three-way merge, entry by entry. What the tree has changed by itself stays so. */
export function mergeTriggers(tree: Triggers, history: TriggerHistory): MergedTriggers {
  const [mine, theirs, base] = [
    entriesOf(tree),
    entriesOf(history.served),
    entriesOf(history.base),
  ];
  const between = history.between.map(entriesOf);
  const changes: TriggerChange[] = [];
  const conflicts: string[] = [];
  for (const [id, entry] of new Map([...mine, ...theirs])) {
    const [own, served, original] = [mine, theirs, base].map((side) => side.get(id)?.value);
    if (own === served) continue;
    const wasPulled = own !== undefined && between.some((side) => side.get(id)?.value === own);
    if (own === original || wasPulled) {
      changes.push({ ...entry, before: own, value: served });
    } else if (served !== original) {
      conflicts.push(
        `${nameOf(entry)} is ${shown(own)} in the tree and ${shown(served)} on the server`,
      );
    }
  }
  return { changes, conflicts: [...conflicts, ...contradictions(tree, changes)] };
}

/** The order of a list's items does not count. */
export function isSameTriggers(one: Triggers, other: Triggers): boolean {
  return isDeepStrictEqual(entriesOf(one), entriesOf(other));
}

function entriesOf(triggers: Triggers): Map<string, TriggerEntry> {
  const entries = fieldsIn(triggerFields).flatMap(([field]): TriggerEntry[] => {
    const value = triggers[field];
    if (value === undefined) return [];
    if (typeof value === "number") return [{ field, value }];
    if (Array.isArray(value)) return value.map((key) => ({ field, key, value: true }));
    return Object.entries(value).map(([key, meaning]) => ({ field, key, value: meaning }));
  });
  return new Map(entries.map((entry) => [`${entry.field} ${entry.key}`, entry]));
}

/** The messages that the merge would make both an example and a counter-example. */
function contradictions(tree: Triggers, changes: readonly TriggerChange[]): string[] {
  const sides = [
    ["examples", "counterExamples"],
    ["counterExamples", "examples"],
  ] as const;
  return sides.flatMap(([field, opposite]) => {
    const leaving = new Set(changes.filter((one) => one.field === opposite).map(({ key }) => key));
    const staying = tree[opposite].filter((message) => !leaving.has(message));
    const opposed = new Set(staying.map(messageKey));
    return changes
      .filter((one) => one.field === field && one.value && opposed.has(messageKey(one.key ?? "")))
      .map(
        ({ key = "" }) =>
          `${quote(key)} is in ${opposite} in the tree and in ${field} on the server`,
      );
  });
}

function nameOf({ field, key }: TriggerEntry): string {
  return key === undefined ? `The ${field}` : `The term ${quote(key)}`;
}

function shown(value: TriggerChange["value"]): string {
  if (value === undefined) return "absent";
  return typeof value === "string" ? quote(value) : String(value);
}
