import { OPENAI_METADATA_PATH, type SkillFile } from "../files/skill-file.ts";
import { Findings } from "../findings.ts";
import { IMPLICIT_POLICY, openAgentFile } from "../read/agent-files.ts";
import { readSkillMd } from "../read/skill-md.ts";
import { summarize } from "../read/summary.ts";
import { firstCharacters } from "../text.ts";
import { proseAt, textAt } from "../yaml/values.ts";
import { setInAgentFile } from "./write-text.ts";

const SHORT_DESCRIPTION_CHARACTERS = 64;

type Interface = Record<"display_name" | "short_description" | "default_prompt", string>;

/** Adds the file by which Codex shows a skill, with values that follow from `SKILL.md`. */
export function addOpenAiFile(files: SkillFile[], implicit: boolean): SkillFile[] {
  const shown = setInAgentFile(files, OPENAI_METADATA_PATH, ["interface"], interfaceOf(files));
  return setOpenAiPolicy(shown, implicit);
}

/** Renews the values that `addOpenAiFile` wrote. Those that someone chose stay as they are. */
export function renewOpenAiFile(files: SkillFile[], before: SkillFile[]): SkillFile[] {
  const yaml = openAgentFile(files, OPENAI_METADATA_PATH, new Findings());
  if (!yaml) return files;
  const old = interfaceOf(before);
  const isGenerated = (key: keyof Interface): boolean =>
    textAt(yaml, ["interface", key]) === old[key];
  // Judge by the prompt whether we generated the file, since a title may match ours by chance.
  if (!isGenerated("default_prompt")) return files;

  let renewed = files;
  for (const [key, value] of Object.entries(interfaceOf(files)) as [keyof Interface, string][]) {
    if (value === old[key] || !isGenerated(key)) continue;
    renewed = setInAgentFile(renewed, OPENAI_METADATA_PATH, ["interface", key], value);
  }
  return renewed;
}

export function setOpenAiPolicy(files: SkillFile[], implicit: boolean): SkillFile[] {
  return setInAgentFile(files, OPENAI_METADATA_PATH, IMPLICIT_POLICY, implicit);
}

function interfaceOf(files: SkillFile[]): Interface {
  const { frontmatter } = readSkillMd(files, new Findings());
  const name = textAt(frontmatter, ["name"]) ?? "";
  const summary = summarize(proseAt(frontmatter, ["description"]) ?? "");
  return {
    display_name: name.replaceAll("-", " ").replace(/(?<=^| )./gu, (first) => first.toUpperCase()),
    short_description: shortened(summary.replace(/\s+/g, " ").trim()),
    default_prompt: `Use $${name} to help with this task.`,
  };
}

function shortened(text: string): string {
  if ([...text].length <= SHORT_DESCRIPTION_CHARACTERS) return text;
  return `${firstCharacters(text, SHORT_DESCRIPTION_CHARACTERS - 3)}...`;
}
