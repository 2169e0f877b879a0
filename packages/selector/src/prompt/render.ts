import { formatBytes, limits, Problem } from "@skillplane/contracts";

const VARIABLE = /\{\{[ \t]*([\p{L}\p{N}_.-]+)[ \t]*\}\}/gu;

/** The names of a template's variables, in the order in which they first appear. */
export function variablesIn(template: string): string[] {
  return [...new Set(Array.from(template.matchAll(VARIABLE), ([, name = ""]) => name))];
}

export interface Rendered {
  content: string;
  filled: string[];
  unknown: string[];
}

/** Fills `{{ name }}` in one pass, so a value that looks like a variable stays text. */
export function render(template: string, variables: Readonly<Record<string, unknown>>): Rendered {
  const values = new Map(Object.entries(variables).map(([name, value]) => [name, asText(value)]));
  const filled = new Set<string>();
  const unknown = new Set<string>();
  let length = template.length;

  const content = template.replace(VARIABLE, (placeholder, name: string) => {
    const value = values.get(name);
    (value === undefined ? unknown : filled).add(name);
    length += (value ?? placeholder).length - placeholder.length;
    if (length > limits.skillBytes) {
      const limit = formatBytes(limits.skillBytes);
      throw new Problem("limit_exceeded", `The rendered text is past the limit of ${limit}.`);
    }
    return value ?? placeholder;
  });
  return { content, filled: [...filled], unknown: [...unknown] };
}

export function asText(value: unknown): string {
  if (value === null) return "";
  return typeof value === "string" ? value : JSON.stringify(value);
}
