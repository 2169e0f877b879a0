import { isProblem, Problem, parseJson } from "@skillplane/contracts";
import { documentRows, rowOf } from "./document-rows.ts";
import type { FileRows } from "./row.ts";

/** The rows of a JSON document or, if the text is not one, of JSON Lines. */
export function jsonRows(text: string): FileRows {
  const document = parse(text);
  if (!(document instanceof Problem)) return documentRows(document);

  const lines = text.split("\n").map((line, index) => ({ line: line.trim(), number: index + 1 }));
  const filled = lines.filter(({ line }) => line !== "" && !isComment(line));
  if (!/^\{.*\}$/s.test(filled[0]?.line ?? "")) throw document;
  const rows = filled.map(({ line, number }) => {
    const value = parse(line);
    if (value instanceof Problem) {
      throw new Problem(value.code, `Line ${number} is not one whole JSON value.`);
    }
    return rowOf(value, `line ${number}`);
  });
  return { rows, isBlank: false };
}

/** JSON Lines has no comments, but the runners of `routing-eval.jsonl` files skip such lines. */
function isComment(line: string): boolean {
  return line.startsWith("//") || line.startsWith("#");
}

function parse(text: string): unknown {
  try {
    return parseJson(Buffer.from(text));
  } catch (error) {
    return isProblem(error, "limit_exceeded")
      ? new Problem(error.code, `It is past the limit of ${error.extensions.limit}.`)
      : new Problem(
          "invalid_input",
          "It is not valid JSON. Check its commas, quotes and comments.",
        );
  }
}
