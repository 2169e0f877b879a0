import {
  type AuthoredField,
  type FieldKind,
  fieldsIn,
  splitTools,
  splitWords,
} from "@skillplane/contracts";
import { countAt, listAt, positiveNumberAt, type Splitter } from "../yaml/values.ts";
import type { KeyPath, YamlFile } from "../yaml/yaml-file.ts";
import { termsAt } from "./glossary.ts";

/** How a list of each kind is split when it is written as one string. Numbers have none. */
export const splitters: Partial<Record<FieldKind, Splitter>> = {
  tools: splitTools,
  words: splitWords,
  lines: (text) => text.split("\n"),
};

/** Reads every field of a table. A list that the file lacks is empty, and others are left out. */
export function readFields<Values>(
  table: Record<keyof Values & string, AuthoredField>,
  file: YamlFile,
  pathOf: (name: string) => KeyPath,
): Values {
  const entries = fieldsIn(table).map(([name, { kind }]) => {
    const split = splitters[kind];
    if (split) return [name, listAt(file, pathOf(name), split)];
    if (kind === "terms") return [name, termsAt(file, pathOf(name))];
    return [name, (kind === "count" ? countAt : positiveNumberAt)(file, pathOf(name))];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
