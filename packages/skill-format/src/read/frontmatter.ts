import {
  frontmatterFields,
  limits,
  Problem,
  type SkillDetails,
  splitWords,
  type VersionFields,
} from "@skillplane/contracts";
import { SKILL_MD } from "../files/skill-file.ts";
import { checkMapAt, flagAt, listAt, proseAt, textAt } from "../yaml/values.ts";
import type { KeyPath, YamlFile } from "../yaml/yaml-file.ts";
import { readFields } from "./fields.ts";
import { readHints } from "./hints.ts";
import { summarize } from "./summary.ts";

const NEGATION = /\b(not|never)\b|n['’]t\b/i;

export const VERSION_KEY = "version";
export const NAMED_ONLY_KEY = "disable-model-invocation";

export interface Declared {
  fields: Omit<VersionFields, "triggers">;
  details: SkillDetails;
  version: string | undefined;
}

type TableFields = Pick<VersionFields, keyof typeof frontmatterFields>;

/** `maxToolCalls` has the key `max-tool-calls`. */
export function keyOfField(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** The places where a key may be written: at the top or under `metadata`. The first one wins. */
export function keyPathsOf(key: string): KeyPath[] {
  const places = [[key], ["metadata", key]];
  return key === VERSION_KEY ? places.reverse() : places;
}

export function keyPathOf(frontmatter: YamlFile, key: string): KeyPath {
  return keyPathsOf(key).find((path) => frontmatter.valueAt(path)) ?? [key];
}

export function readFrontmatter(frontmatter: YamlFile): Declared {
  const at = (key: string): KeyPath => keyPathOf(frontmatter, key);
  const description = readDescription(frontmatter);
  checkMapAt(frontmatter, ["metadata"]);
  const whenToUse = withHints(proseAt(frontmatter, at("when_to_use")), readHints(frontmatter));
  return {
    fields: {
      summary: summarize(description),
      ...(whenToUse === undefined ? {} : { whenToUse: summarize(whenToUse) }),
      ...readFields<TableFields>(frontmatterFields, frontmatter, (name) => at(keyOfField(name))),
      implicit: !isNamedOnly(frontmatter),
    },
    details: {
      description,
      tags: listAt(frontmatter, at("tags"), splitWords),
      category: textAt(frontmatter, at("category")) ?? null,
      owner: textAt(frontmatter, at("owner")) ?? null,
    },
    version: textAt(frontmatter, at(VERSION_KEY)),
  };
}

/** Scoring ignores the rest of a sentence after "Do not use for", so a negated hint ends its sentence. */
function withHints(prose: string | undefined, hints: string[]): string | undefined {
  if (hints.length === 0) return prose;
  const list = hints.reduce((text, hint, index) => {
    const isAfterNegation = NEGATION.test(hints[index - 1] ?? "");
    return `${text}${isAfterNegation ? "." : ","} ${hint}`;
  });
  return prose === undefined ? list : `${prose}${/[.!?。]$/.test(prose) ? "" : "."} ${list}`;
}

export function isNamedOnly(frontmatter: YamlFile): boolean {
  return flagAt(frontmatter, keyPathOf(frontmatter, NAMED_ONLY_KEY)) ?? false;
}

function readDescription(frontmatter: YamlFile): string {
  const description = proseAt(frontmatter, ["description"]);
  if (description === undefined) {
    const fix = frontmatter.text.includes("\x1b[")
      ? "Remove the terminal colour codes from its frontmatter."
      : 'Add an unindented "description:" line to its frontmatter, saying what the skill does and when to use it.';
    throw new Problem("invalid_skill", `${SKILL_MD} has no description. ${fix}`);
  }
  const key = frontmatter.entryAt(["description"])?.key;
  const { length } = [...description];
  if (length > limits.summaryCharacters) {
    const message = `The description has ${length} characters; the summary keeps the first ${limits.summaryCharacters}.`;
    frontmatter.report("description-too-long", message, key);
  }
  if (/[<>]/.test(description)) {
    const message = "The description has angle brackets; the summary shows them as ‹ and ›.";
    frontmatter.report("description-markup", message, key);
  }
  return description;
}
