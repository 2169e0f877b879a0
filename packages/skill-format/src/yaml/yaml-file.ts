import { Problem } from "@skillplane/contracts";
import {
  type Document,
  isAlias,
  isMap,
  isScalar,
  LineCounter,
  type Pair,
  type ParsedNode,
  type YAMLMap,
} from "yaml";
import type { Findings, Rule } from "../findings.ts";
import { quote } from "../text.ts";
import { parseYaml } from "./parse.ts";
import { repairYaml } from "./repair.ts";

export type Entry = Pair<ParsedNode, ParsedNode | null>;
/** Keys from the top of the file down to a value. */
export type KeyPath = readonly string[];

/** A YAML mapping as people write it: mended where needed, with keys in any spelling. */
export class YamlFile {
  /** Valid YAML: the given text, or its repair. */
  readonly text: string;
  readonly root: YAMLMap.Parsed | undefined;
  readonly #document: Document.Parsed;
  readonly #lines = new LineCounter();
  readonly #path: string;
  readonly #firstLine: number;
  readonly #findings: Findings;

  /** `text` has LF line ends and starts at line `firstLine` of the file at `path`. */
  constructor(text: string, path: string, findings: Findings, firstLine = 1) {
    this.#path = path;
    this.#firstLine = firstLine;
    this.#findings = findings;
    const asWritten = parseMapping(text);
    this.text = asWritten ? text : repairYaml(text);
    const document = asWritten ?? parseMapping(this.text);
    if (!document) {
      const message = `The YAML in ${path} is beyond repair. Write it as "key: value" lines.`;
      throw new Problem("invalid_skill", message);
    }
    this.#document = document;
    this.root = isMap(document.contents) ? document.contents : undefined;
    this.#lines.addNewLine(0);
    for (const { index } of this.text.matchAll(/\n/g)) this.#lines.addNewLine(index + 1);
    if (!asWritten) this.#reportRepairs(text);
    this.#reportRepeatedKeys(this.root);
  }

  /** The entry at a path. Of repeated keys the last counts, and the exact spelling before others. */
  entryAt(path: KeyPath): Entry | undefined {
    const entries = this.entriesAt(path);
    return entries.findLast((entry) => keyOf(entry) === path.at(-1)) ?? entries.at(-1);
  }

  entriesAt(path: KeyPath): Entry[] {
    const key = foldKey(path.at(-1) ?? "");
    const entries = this.mapAt(path.slice(0, -1))?.items ?? [];
    return entries.filter((entry) => foldKey(keyOf(entry)) === key);
  }

  mapAt(path: KeyPath): YAMLMap.Parsed | undefined {
    const node = path.length === 0 ? this.root : this.valueAt(path);
    return isMap(node) ? (node as YAMLMap.Parsed) : undefined;
  }

  /** The value at a path, or undefined when it is absent, empty or null. */
  valueAt(path: KeyPath): ParsedNode | undefined {
    return this.resolve(this.entryAt(path)?.value);
  }

  resolve(given: ParsedNode | null | undefined): ParsedNode | undefined {
    const node = isAlias(given) ? (given.resolve(this.#document) as ParsedNode) : given;
    const isNull = isScalar(node) && node.type === "PLAIN" && /^(|~|null)$/i.test(node.source);
    return isNull || !node ? undefined : node;
  }

  /** Adds a finding on the line where a node starts. */
  report(rule: Rule, message: string, node: ParsedNode | undefined): void {
    const line = node && this.#lines.linePos(node.range[0]).line + this.#firstLine - 1;
    this.#findings.add(rule, message, this.#path, line ?? this.#firstLine);
  }

  #reportRepairs(original: string): void {
    const repaired = this.text.split("\n");
    for (const [index, line] of original.split("\n").entries()) {
      const now = repaired[index] ?? "";
      if (line === now || line.trim() === "") continue;
      const outcome = now.startsWith("#") ? "was ignored" : `was read as ${quote(now.trim())}`;
      const message = `This line is not valid YAML and ${outcome}. Some agents skip such a skill: quote or indent it.`;
      this.#findings.add("yaml-repaired", message, this.#path, this.#firstLine + index);
    }
  }

  #reportRepeatedKeys(node: ParsedNode | null | undefined): void {
    if (!isMap(node)) return;
    const seen = new Set<string>();
    for (const entry of node.items) {
      const key = foldKey(keyOf(entry));
      if (seen.has(key)) {
        const message = `The key ${quote(keyOf(entry))} is repeated, and only one value is read. Remove the other.`;
        this.report("duplicate-key", message, entry.key);
      }
      seen.add(key);
      this.#reportRepeatedKeys(entry.value);
    }
  }
}

function parseMapping(text: string): Document.Parsed | undefined {
  const document = parseYaml(text);
  const contents = document?.contents;
  const isEmpty = !contents || contents.range[0] === contents.range[1];
  return isEmpty || isMap(contents) ? document : undefined;
}

export function keyOf(entry: Entry): string {
  return isScalar(entry.key) ? entry.key.source : "";
}

/** `depends-on`, `depends_on`, `dependsOn` and `Depends On` are one key. */
export function foldKey(key: string): string {
  return key.toLowerCase().replace(/[-_\s]/g, "");
}
