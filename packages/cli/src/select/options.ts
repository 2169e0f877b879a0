import type { Attachment } from "@skillplane/contracts";
import { InvalidArgumentError, Option } from "commander";

/** A media type after the last `=`. A file's name may hold `=`, but no `/` after it. */
const WITH_TYPE = /^(.*)=([\w.+-]+\/[\w.+-]+)$/s;

export function attachmentOption(): Option<
  "--attachment <name[=type]>",
  undefined,
  undefined,
  Attachment[]
> {
  return new Option(
    "--attachment <name[=type]>",
    "a file that came with the message, such as report.pdf (repeatable; it is not read)",
  ).argParser((value: string, earlier: Attachment[] = []) => {
    const [, name = value, type] = WITH_TYPE.exec(value) ?? [];
    return [...earlier, { name, type }];
  });
}

export function fraction(value: string): number {
  if (/^\d*\.?\d+$/.test(value) && Number(value) <= 1) return Number(value);
  throw new InvalidArgumentError("It must be a number from 0 to 1, such as 0.8.");
}
