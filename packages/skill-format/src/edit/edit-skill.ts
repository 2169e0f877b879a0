import { isDeepStrictEqual } from "node:util";
import { fieldsIn, isJsonObject, triggerFields } from "@skillplane/contracts";
import { OWN_METADATA_PATH, SKILL_MD, type SkillFile } from "../files/skill-file.ts";
import { Findings } from "../findings.ts";
import { readImplicitPolicy, readOwnMetadata } from "../read/agent-files.ts";
import { isNamedOnly } from "../read/frontmatter.ts";
import { readSkillMd } from "../read/skill-md.ts";
import { lineEndOf, storable, toLf } from "../text.ts";
import type { Value } from "../yaml/splice.ts";
import { cleanList } from "../yaml/values.ts";
import { editDefinition } from "./edit-definition.ts";
import { editFrontmatter } from "./edit-frontmatter.ts";
import { addOpenAiFile, renewOpenAiFile, setOpenAiPolicy } from "./edit-openai.ts";
import { editResources } from "./edit-resources.ts";
import type { SkillEdit } from "./skill-edit.ts";
import { setInAgentFile, withText } from "./write-text.ts";
import { YamlEditor } from "./yaml-editor.ts";

/**
 * The files with the edit written into them, and all else as it was. No files give a new skill.
 * The result is not checked: pass it to `readSkill`.
 */
export function editSkill(files: SkillFile[], edit: SkillEdit): SkillFile[] {
  const edited = files.length > 0 ? editExisting(files, edit) : create(edit);
  const withResources = editResources(edited, edit.resources ?? []);
  return editDefinition(editTriggers(withResources, edit), edit);
}

function create(edit: SkillEdit): SkillFile[] {
  const files = editSkillMd(withText([], SKILL_MD, "---\n---\n"), edit);
  return addOpenAiFile(files, edit.implicit ?? true);
}

/** Claude Code and Codex each read `implicit` from a file of their own, so a change goes to both. */
function editExisting(files: SkillFile[], edit: SkillEdit): SkillFile[] {
  const forCodex = readImplicitPolicy(files, new Findings()) ?? true;
  const wasImplicit = forCodex && !isNamedOnly(readSkillMd(files, new Findings()).frontmatter);
  const implicit = edit.implicit === wasImplicit ? undefined : edit.implicit;
  const edited = renewOpenAiFile(editSkillMd(files, { ...edit, implicit }), files);
  return implicit === undefined || implicit === forCodex
    ? edited
    : setOpenAiPolicy(edited, implicit);
}

function editSkillMd(files: SkillFile[], edit: SkillEdit): SkillFile[] {
  const old = readSkillMd(files, new Findings());
  const editor = new YamlEditor(old.frontmatter, SKILL_MD);
  editFrontmatter(editor, edit);
  const content = edit.content === undefined ? old.content : toLf(storable(edit.content));
  if (!editor.changed && content === old.content) return files;

  const lineEnd = lineEndOf(old.opening);
  const yaml = editor.changed ? editor.file.text.replaceAll("\n", lineEnd) : old.yaml;
  const rest =
    content === old.content
      ? old.closing + old.body
      : `${old.closing.trimEnd()}\n\n${content}`.replaceAll("\n", lineEnd);
  return withText(files, SKILL_MD, old.opening + yaml + rest);
}

function editTriggers(files: SkillFile[], { triggers = {} }: SkillEdit): SkillFile[] {
  const current = readOwnMetadata(files, new Findings()).triggers;
  let edited = files;
  for (const [name] of fieldsIn(triggerFields)) {
    const given = triggers[name];
    const value = writtenValue(given);
    if (given === undefined || isDeepStrictEqual(value, current[name])) continue;
    edited = setInAgentFile(edited, OWN_METADATA_PATH, ["triggers", name], value);
  }
  return edited;
}

/** Undefined removes the key, as null and an empty glossary ask. */
function writtenValue(
  given: string[] | Record<string, string> | number | null | undefined,
): Value | undefined {
  if (Array.isArray(given)) return cleanList(given);
  if (isJsonObject(given) && Object.keys(given).length === 0) return undefined;
  return given ?? undefined;
}
