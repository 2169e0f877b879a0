import validSemver from "semver/functions/valid.js";
import validRange from "semver/ranges/valid.js";
import { z } from "zod";
import { limits } from "../limits.ts";
import { Problem } from "../problem.ts";
import { text } from "../values.ts";
import { deriveName } from "./name.ts";

/** The label that a bare name stands for. */
export const CURRENT = "current";
/** The label that always marks the newest version. */
export const LATEST = "latest";

export type VersionSelector =
  | { kind: "label"; label: string }
  | { kind: "number"; number: number }
  | { kind: "semver"; semver: string }
  | { kind: "range"; range: string }
  | { kind: "digest"; digest: string };

export interface Reference {
  name: string;
  /** Absent for a bare name. */
  version?: VersionSelector;
}

export const reference = text
  .min(1)
  .max(512)
  .describe("A skill's name, alone or with `@` and a number, semver, range, label or digest.");

/** A skill's name in any spelling, parsed to the name itself. */
export const skillName = text
  .max(256)
  .transform(deriveName)
  .pipe(z.string().min(1, "must hold a letter or a digit"));

/** What follows the `@` of a reference, for requests that give the skill's name separately. */
export const versionSelector = z
  .union([z.int().min(1), text.trim().min(1).max(256)])
  .transform(String)
  .describe("A version's number, semver, range, label or digest.");

export const labelName = z
  .string()
  .max(limits.nameCharacters)
  .toLowerCase()
  .refine(
    (label) => parseSelector(label)?.kind === "label",
    "must be letters, digits and hyphens, start with a letter, and not read as a version, as v2 does",
  );

export function parseReference(written: string): Reference | Problem {
  const match = /^([^@]*)@(.*)$/s.exec(written) ?? /^(.*):(v?\d+\.[^:]*)$/s.exec(written);
  const name = deriveName(match?.[1] ?? written);
  const version = match ? parseSelector((match[2] ?? "").trim()) : undefined;
  if (name === "" || version === null) {
    return new Problem(
      "invalid_input",
      `"${written}" is not a skill reference. Write name, name@3, name@2.1.0, name@^2, ` +
        "name@label or name@sha256:digest.",
    );
  }
  return { name, version };
}

function parseSelector(written: string): VersionSelector | null {
  if (written === "") return null;
  const digest = /^(?:sha256:)?([0-9a-f]{64})$/i.exec(written)?.[1];
  if (digest) return { kind: "digest", digest: digest.toLowerCase() };
  if (/^\d+$/.test(written)) {
    const number = Number(written);
    return Number.isSafeInteger(number) ? { kind: "number", number } : null;
  }
  if (validSemver(written)) return { kind: "semver", semver: written.replace(/^v/, "") };
  if (validRange(written)) return { kind: "range", range: written };
  if (/^[a-z][a-z0-9-]*$/i.test(written)) return { kind: "label", label: written.toLowerCase() };
  return null;
}

/** The reference that always means this one version. */
export function exactReference(name: string, number: number): string {
  return `${name}@${number}`;
}

export function isBareName(written: string): boolean {
  const reference = parseReference(written);
  return !(reference instanceof Problem) && reference.version === undefined;
}
