import { isDeepStrictEqual } from "node:util";
import type { Triggers } from "@skillplane/contracts";
import {
  fileAt,
  OPENAI_METADATA_PATH,
  OWN_METADATA_PATH,
  SKILL_MD,
  type SkillFile,
  sortedByPath,
} from "../files/skill-file.ts";
import { Findings } from "../findings.ts";
import {
  checkAgentFileSize,
  IMPLICIT_POLICY,
  parseAgentFile,
  readImplicitPolicy,
  readOwnMetadata,
  TRIGGER_LISTS,
} from "../read/agent-files.ts";
import { isNamedOnly } from "../read/frontmatter.ts";
import { readSkillMd } from "../read/skill-md.ts";
import { decodeText, lineEndOf, storable, toLf } from "../text.ts";
import type { Value } from "../yaml/splice.ts";
import { cleanList } from "../yaml/values.ts";
import type { KeyPath } from "../yaml/yaml-file.ts";
import { editFrontmatter } from "./edit-frontmatter.ts";
import type { SkillEdit } from "./skill-edit.ts";
import { YamlEditor } from "./yaml-editor.ts";

/**
 * The files with the edit written into them, and all else as it was. No files give a new skill.
 * The result is not checked: pass it to `readSkill`.
 */
export function editSkill(files: SkillFile[], edit: SkillEdit): SkillFile[] {
  const start = files.length > 0 ? files : withText([], SKILL_MD, "---\n---\n");
  const withPolicy = editImplicitPolicy(start, edit.implicit);
  // Either file can turn implicit selection off, so the frontmatter need not repeat Codex's.
  const isTurnedOff = readImplicitPolicy(withPolicy, new Findings()) === false;
  const withSkillMd = editSkillMd(
    withPolicy,
    isTurnedOff ? { ...edit, implicit: undefined } : edit,
  );
  return editTriggers(withSkillMd, edit.triggers ?? {});
}

function editImplicitPolicy(files: SkillFile[], implicit: boolean | undefined): SkillFile[] {
  if (implicit === undefined || readImplicitPolicy(files, new Findings()) !== !implicit) {
    return files;
  }
  const { frontmatter } = readSkillMd(files, new Findings());
  if (!implicit && isNamedOnly(frontmatter)) return files;
  return setInAgentFile(files, OPENAI_METADATA_PATH, IMPLICIT_POLICY, implicit);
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

function editTriggers(files: SkillFile[], triggers: Partial<Triggers>): SkillFile[] {
  const current = readOwnMetadata(files, new Findings()).triggers;
  let edited = files;
  for (const key of TRIGGER_LISTS) {
    const items = cleanList(triggers[key] ?? current[key]);
    if (isDeepStrictEqual(items, current[key])) continue;
    edited = setInAgentFile(edited, OWN_METADATA_PATH, ["triggers", key], items);
  }
  const { threshold } = triggers;
  if (threshold === undefined || threshold === current.threshold) return edited;
  return setInAgentFile(edited, OWN_METADATA_PATH, ["triggers", "threshold"], threshold);
}

function setInAgentFile(files: SkillFile[], path: string, key: KeyPath, value: Value): SkillFile[] {
  const file = fileAt(files, path) ?? { path, bytes: new Uint8Array(), executable: false };
  const editor = new YamlEditor(parseAgentFile(file, new Findings()), path);
  editor.set(key, value);
  const old = decodeText(path, file.bytes);
  const byteOrderMark = old.startsWith("\uFEFF") ? "\uFEFF" : "";
  const text = byteOrderMark + editor.file.text.replaceAll("\n", lineEndOf(old));
  // `readSkill` passes over such a file when it is too large, which would lose the edit.
  checkAgentFileSize(path, Buffer.byteLength(text));
  return withText(files, path, text);
}

function withText(files: SkillFile[], path: string, text: string): SkillFile[] {
  const old = fileAt(files, path);
  const file = { path, executable: false, ...old, bytes: new TextEncoder().encode(text) };
  return sortedByPath([...files.filter((other) => other !== old), file]);
}
