import { InvalidArgumentError } from "commander";

/** Text from a skill or a server, with nothing in it that a terminal would act on. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, "\uFFFD");
}

let isJson = false;

/** Makes `print` write JSON from now on. The `--json` option calls it. */
export function useJsonOutput(): void {
  isJson = true;
}

/** For a command that needs more data for its JSON than for its text. */
export function isJsonOutput(): boolean {
  return isJson;
}

/** Prints a command's result: as JSON with `--json`, and otherwise as text for a person. */
export function print(value: unknown, describe: () => string): void {
  process.stdout.write(`${isJson ? JSON.stringify(value, null, 2) : printable(describe())}\n`);
}

/** For remarks that are not the result. They go to stderr, so the result can be piped. */
export function remark(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function warn(...warnings: string[]): void {
  for (const warning of warnings) remark(`warning: ${warning}`);
}

/** Joins the parts of a report, leaving out those that are empty. */
export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

export function wholePercent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

export function commaList(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(",").flatMap((item) => item.trim() || [])];
}

/** Collects the values of an option that may be given several times. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(value: string): number {
  if (/^\d{1,15}$/.test(value)) return Number(value);
  throw new InvalidArgumentError("It must be a whole number.");
}
