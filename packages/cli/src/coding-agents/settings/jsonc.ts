import { isDeepStrictEqual } from "node:util";
import { isJsonObject } from "@skillplane/contracts";
import { lineEndOf } from "@skillplane/skill-format";
import {
  applyEdits,
  type Edit,
  type Node,
  type ParseError,
  parse,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import type { Format } from "./format.ts";

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };

/**
 * JSON, with or without comments. The library's own `modify` is not used, since it reformats the
 * lines around an edit and moves a line's comment to the entry that it adds.
 */
export const jsonc: Format = {
  name: "JSON",

  parse(text): unknown {
    const errors: ParseError[] = [];
    const value = parse(text, errors, LENIENT);
    const [first] = errors;
    if (!first) return value === undefined ? {} : value;
    const line = text.slice(0, first.offset).split("\n").length;
    throw new Error(`${printParseErrorCode(first.error)} on line ${line}`);
  },

  patch(text, wanted): string {
    const root = parseTree(text, [], LENIENT);
    if (root) return applyEdits(text, editsOf(text, root, jsonc.parse(text), wanted));
    const lineEnd = lineEndOf(text);
    const comments = text.trim() && text.trimEnd() + lineEnd;
    return comments + written(text, wanted, "") + lineEnd;
  },
};

function editsOf(text: string, node: Node, present: unknown, wanted: unknown): Edit[] {
  if (isDeepStrictEqual(present, wanted)) return [];
  if (!onlyGrows(present, wanted)) {
    const content = written(text, wanted, indentAt(text, node.offset));
    return [{ offset: node.offset, length: node.length, content }];
  }

  const before = new Map(Object.entries(present as object));
  const nodes = membersOf(node);
  const entries = Object.entries(wanted as object);
  const changes = entries.flatMap(([key, value]) => {
    const member = nodes.get(key);
    return member ? editsOf(text, member, before.get(key), value) : [];
  });
  const added = entries.filter(([key]) => !nodes.has(key));
  return added.length > 0 ? [...changes, ...appended(text, node, added)] : changes;
}

/** Whether both are lists or both objects, and no member is taken away. */
function onlyGrows(present: unknown, wanted: unknown): boolean {
  if (Array.isArray(present)) return Array.isArray(wanted) && wanted.length >= present.length;
  if (!isJsonObject(present) || !isJsonObject(wanted)) return false;
  return Object.keys(present).every((key) => Object.hasOwn(wanted, key));
}

/** The values of a list by index, or of an object by key. Of two equal keys, the last counts. */
function membersOf({ type, children = [] }: Node): Map<string, Node | undefined> {
  return new Map(
    children.map((child, index) =>
      type === "array" ? [String(index), child] : [child.children?.[0]?.value, child.children?.[1]],
    ),
  );
}

/** Adds members after the last one, and after any comment that follows it. */
function appended(text: string, parent: Node, added: [string, unknown][]): Edit[] {
  const lineEnd = lineEndOf(text);
  const outer = indentAt(text, parent.offset);
  const inner = outer + indentUnitOf(text);
  const members = added.map(([key, value]) => {
    const label = parent.type === "object" ? `${JSON.stringify(key)}: ` : "";
    return lineEnd + inner + label + written(text, value, inner);
  });

  const closer = parent.offset + parent.length - 1;
  const end = text.slice(0, closer).trimEnd().length;
  const closesOnOwnLine = text.slice(end, closer).includes("\n");
  const content = members.join(",") + (closesOnOwnLine ? "" : lineEnd + outer);

  const last = parent.children?.at(-1);
  const endOfLast = last && last.offset + last.length;
  const needsComma = endOfLast !== undefined && !hasComma(text.slice(endOfLast, closer));
  const comma = needsComma ? [{ offset: endOfLast, length: 0, content: "," }] : [];
  return [...comma, { offset: end, length: 0, content }];
}

/** `gap` holds only white space, comments and perhaps a trailing comma. */
function hasComma(gap: string): boolean {
  const errors: ParseError[] = [];
  parse(`[0${gap}]`, errors);
  return errors.length > 0;
}

function written(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, null, indentUnitOf(text)).replaceAll("\n", lineEndOf(text) + indent);
}

function indentAt(text: string, offset: number): string {
  const line = text.slice(text.lastIndexOf("\n", offset) + 1, offset);
  return /^[ \t]*/.exec(line)?.[0] ?? "";
}

function indentUnitOf(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
}
