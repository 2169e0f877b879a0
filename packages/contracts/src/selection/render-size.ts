import { formatBytes, limits } from "../limits.ts";
import { Problem } from "../problem.ts";

const PLACEHOLDER = /\{\{[ \t]*([^{}\s]+)[ \t]*\}\}/g;
const encoder = new TextEncoder();

/**
 * Refuses a render before any of it is built, since each use of a variable repeats its value.
 * Values are measured as JSON, which takes six bytes for some characters.
 */
export function checkRenderSize(template: string, variables: Record<string, unknown>): void {
  const sizes = new Map<string, number>();
  let bytes = 0;
  for (const [, name = ""] of template.matchAll(PLACEHOLDER)) {
    if (!Object.hasOwn(variables, name)) continue;
    const size = sizes.get(name) ?? encoder.encode(JSON.stringify(variables[name])).length;
    sizes.set(name, size);
    bytes += size;
    if (bytes <= limits.renderBytes) continue;
    const detail = `The render fills in more than the limit of ${formatBytes(limits.renderBytes)}. Send shorter values, or use them in fewer places.`;
    throw new Problem("limit_exceeded", detail);
  }
}
