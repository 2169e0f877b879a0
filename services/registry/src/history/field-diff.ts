import { isDeepStrictEqual } from "node:util";
import { type FieldChange, isJsonObject } from "@skillplane/contracts";

/** The places where two JSON values differ. Objects are compared key by key, and lists whole. */
export function diffFields(before: unknown, after: unknown, path: string[] = []): FieldChange[] {
  if (!isJsonObject(before) || !isJsonObject(after)) {
    return isDeepStrictEqual(before, after) ? [] : [{ path, before, after }];
  }
  // Maps, since a contract may well have a field named "constructor".
  const old = new Map(Object.entries(before));
  const next = new Map(Object.entries(after));
  return [...new Set([...old.keys(), ...next.keys()])].flatMap((key) =>
    diffFields(old.get(key), next.get(key), [...path, key]),
  );
}
