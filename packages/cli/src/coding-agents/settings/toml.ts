import { parse, patch } from "@decimalturn/toml-patch";
import { isJsonObject } from "@skillplane/contracts";
import { lineEndOf } from "@skillplane/skill-format";
import type { Format, Settings } from "./format.ts";

export const toml: Format = {
  name: "TOML",

  parse(text): unknown {
    try {
      return parse(text);
    } catch (error) {
      // The library's message quotes the line, which may hold a secret.
      const { line } = error as { line?: number };
      throw new Error(line === undefined ? "a syntax error" : `a syntax error on line ${line}`);
    }
  },

  patch: (text, wanted) => patch(withNewSections(text, wanted), wanted),
};

/**
 * Gives each new table such as `mcp_servers.skillplane` a header at the end of the file, where
 * people look for it. The library would put it on one long line at the top.
 */
function withNewSections(text: string, wanted: Settings): string {
  const present = parse(text);
  const lineEnd = lineEndOf(text);
  let result = text;
  for (const [parent, tables] of Object.entries(wanted)) {
    if (!isJsonObject(tables)) continue;
    for (const [name, table] of Object.entries(tables)) {
      const header = headerOf(`${parent}.${name}`, table);
      if (!header || present[parent]?.[name] !== undefined) continue;
      const blankLine = result.endsWith("\n") ? lineEnd : lineEnd + lineEnd;
      const extended = (result && result + blankLine) + header + lineEnd;
      // An inline table cannot be extended by a header.
      if (isValid(extended)) result = extended;
    }
  }
  return result;
}

function headerOf(key: string, value: unknown): string | undefined {
  if (Array.isArray(value)) return isJsonObject(value[0]) ? `[[${key}]]` : undefined;
  return isJsonObject(value) ? `[${key}]` : undefined;
}

function isValid(text: string): boolean {
  try {
    parse(text);
    return true;
  } catch {
    return false;
  }
}
