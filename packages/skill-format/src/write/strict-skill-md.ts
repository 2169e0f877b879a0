import { isJsonObject } from "@skillplane/contracts";
import { parseDocument, stringify } from "yaml";
import { SKILL_MD } from "../files/skill-file.ts";
import { Findings } from "../findings.ts";
import { readFrontmatter } from "../read/frontmatter.ts";
import { readSkillMd } from "../read/skill-md.ts";
import { decodeText, firstCharacters } from "../text.ts";

const COMPATIBILITY_CHARACTERS = 500;

/** Every string is quoted on one line, which the simplest parsers read. */
const PLAINEST_YAML = {
  lineWidth: 0,
  defaultKeyType: "PLAIN",
  defaultStringType: "QUOTE_DOUBLE",
  doubleQuotedAsJSON: true,
  aliasDuplicateObjects: false,
} as const;

/** Codex ends the frontmatter at the first `---` line, even at an indented one. */
const FRONTMATTER = /^---\r?\n(?<yaml>.*?)\r?\n(?<indent>[ \t]*)---[ \t]*(?:\r?\n|$)/s;

/** Whether clients with a strict YAML parser load a `SKILL.md`, and under this name. */
export function hasStrictFrontmatter(bytes: Uint8Array, name: string): boolean {
  const { yaml, indent } = FRONTMATTER.exec(decodeText(SKILL_MD, bytes))?.groups ?? {};
  if (yaml === undefined || indent) return false;
  const values = valuesOf(yaml, { uniqueKeys: true });
  return (
    values.name === name &&
    typeof values.description === "string" &&
    (values.metadata === undefined || isJsonObject(values.metadata))
  );
}

/** A `SKILL.md` with the same body, and its frontmatter as the specification demands it. */
export function strictSkillMd(bytes: Uint8Array, name: string): Uint8Array {
  const file = { path: SKILL_MD, bytes, executable: false };
  const { frontmatter, body } = readSkillMd([file], new Findings());
  const { compatibility, metadata, ...others } = valuesOf(frontmatter.text, { uniqueKeys: false });
  const values = {
    ...others,
    name,
    description: readFrontmatter(frontmatter).fields.summary,
    compatibility: firstCharacters(asText(compatibility), COMPATIBILITY_CHARACTERS) || undefined,
    metadata: isJsonObject(metadata) ? withTextValues(metadata) : undefined,
  };
  return Buffer.from(`---\n${stringify(values, PLAINEST_YAML)}---\n${body}`);
}

/** Nothing, for YAML that is invalid or that JSON cannot hold. */
function valuesOf(yaml: string, options: { uniqueKeys: boolean }): Record<string, unknown> {
  const document = parseDocument(yaml, { ...options, logLevel: "silent" });
  if (document.errors.length > 0) return {};
  try {
    const values: unknown = JSON.parse(JSON.stringify(document.toJS()));
    return isJsonObject(values) ? values : {};
  } catch {
    // An alias leads nowhere, in a circle, or to too many others.
    return {};
  }
}

function withTextValues(mapping: Record<string, unknown>): Record<string, string> {
  return Object.fromEntries(Object.entries(mapping).map(([key, value]) => [key, asText(value)]));
}

function asText(value: unknown): string {
  if (value === undefined || value === null) return "";
  return typeof value === "string" ? value : JSON.stringify(value);
}
