import { frontmatterFields, isProblem, Problem, triggerFields } from "@skillplane/contracts";

/** The fields whose label in a form is not just their name in words. */
const FIELD_LABELS: Record<string, string> = {
  ...Object.fromEntries(
    Object.entries({ ...frontmatterFields, ...triggerFields }).map(([name, { label }]) => [
      name,
      label,
    ]),
  ),
  content: "Instructions",
  implicit: "Selected without being named",
  allowTools: "Allowed tools",
  denyTools: "Denied tools",
  allowPermissions: "Allowed permissions",
  denyPermissions: "Denied permissions",
};

/** What a form calls a field of the API: `releaseGate` is "Release gate". */
export function labelOf(field: string): string {
  const words = field.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return FIELD_LABELS[field] ?? words.charAt(0).toUpperCase() + words.slice(1);
}

/** A refusal of input names fields by their path in the API. This names them as forms do. */
export function readable(error: unknown): unknown {
  if (!isProblem(error) || !Array.isArray(error.extensions.errors)) return error;
  const faults: { field: string; message: string }[] = error.extensions.errors;
  const sentences = faults.map(({ field, message }) => {
    const separator = /^(must|is) /.test(message) ? " " : ": ";
    return `${subjectOf(field)}${separator}${message}`.replace(/\.?$/, ".");
  });
  return new Problem(error.code, sentences.join(" "), error.extensions);
}

function subjectOf(path: string): string {
  const term = /\bglossary(?:\.(.*)|\["(.*)"\])$/s.exec(path);
  if (term) return `Glossary: the entry for "${term[1] ?? term[2]}"`;
  const [, field, index] = /(\w+)(?:\[(\d+)\])?$/.exec(path) ?? [];
  if (!field) return "The request";
  return index ? `${labelOf(field)}: item ${Number(index) + 1}` : labelOf(field);
}
