import { Problem } from "@skillplane/contracts";
import { isNode, isScalar, visit } from "yaml";
import { quote } from "../text.ts";
import { firstFaultIn, parseYaml } from "../yaml/parse.ts";
import { documentRows } from "./document-rows.ts";
import type { FileRows } from "./row.ts";

/** Unlike frontmatter it is not repaired, since a guess could drop a row or change its message. */
export function yamlRows(text: string): FileRows {
  const lineAt = (offset: number): number => text.slice(0, offset).split("\n").length;
  const document = parseYaml(text);
  if (!document) {
    const fix = "Check its indentation, and put quotes around a value with a colon or a symbol.";
    const message = `It is not one valid YAML document, from line ${lineAt(firstFaultIn(text))}. ${fix}`;
    throw new Problem("invalid_input", message);
  }

  visit(document, {
    Scalar(_key, node) {
      if (node.type === "PLAIN" && /^(|~|null)$/i.test(String(node.source))) node.value = null;
    },
    Alias(_key, { source, range }, ancestors) {
      if (!ancestors.some((outer) => isNode(outer) && outer.anchor === source)) return;
      const message = `The alias on line ${lineAt(range?.[0] ?? 0)} is inside its own anchor. Write its value out.`;
      throw new Problem("invalid_input", message);
    },
    Map(_key, { items }) {
      const seen = new Set<unknown>();
      for (const key of items.map((item) => item.key).filter(isScalar)) {
        if (seen.has(key.source)) {
          const place = `line ${lineAt(key.range?.[0] ?? 0)}`;
          const message = `The key ${quote(String(key.source))} is repeated on ${place}. Join the two.`;
          throw new Problem("invalid_input", message);
        }
        seen.add(key.source);
      }
    },
  });
  return documentRows(document.toJS({ maxAliasCount: -1 }));
}
