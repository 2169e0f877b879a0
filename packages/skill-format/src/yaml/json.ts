import { limits, Problem } from "@skillplane/contracts";
import { isMap, isScalar, isSeq, type ParsedNode, type Scalar } from "yaml";
import { storable } from "../text.ts";
import { type KeyPath, keyOf, type YamlFile } from "./yaml-file.ts";

const NUMBER = /^[-+]?\d+(\.\d+)?(e[-+]?\d+)?$/i;

/** A value with its numbers and booleans, which the file's parser leaves as text. Null if absent. */
export function jsonAt(file: YamlFile, path: KeyPath): unknown {
  function convert(node: ParsedNode | undefined, depth: number): unknown {
    // An alias may lead back into its own anchor.
    if (depth > limits.nestingDepth) {
      const message = `${path.join(".")} is nested deeper than the limit of ${limits.nestingDepth} levels. Flatten it.`;
      throw new Problem("limit_exceeded", message);
    }
    const inner = (child: ParsedNode | null): unknown => convert(file.resolve(child), depth + 1);
    if (isSeq(node)) return node.items.map(inner);
    if (isMap(node)) {
      return Object.fromEntries(node.items.map((it) => [storable(keyOf(it)), inner(it.value)]));
    }
    return isScalar(node) ? scalarOf(node) : null;
  }
  return convert(file.valueAt(path), 0);
}

function scalarOf({ type, source }: Scalar.Parsed): string | number | boolean {
  if (type === "PLAIN" && /^(true|false)$/i.test(source)) return source.toLowerCase() === "true";
  const isNumber = type === "PLAIN" && NUMBER.test(source) && Number.isFinite(Number(source));
  return isNumber ? Number(source) : storable(source);
}
