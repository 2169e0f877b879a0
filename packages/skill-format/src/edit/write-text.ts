import { fileAt, type SkillFile, sortedByPath } from "../files/skill-file.ts";
import { Findings } from "../findings.ts";
import { checkAgentFileSize, parseAgentFile } from "../read/agent-files.ts";
import { decodeText, lineEndOf } from "../text.ts";
import type { Value } from "../yaml/splice.ts";
import type { KeyPath } from "../yaml/yaml-file.ts";
import { YamlEditor } from "./yaml-editor.ts";

/** Makes the file if there is none. An undefined value removes the key. */
export function setInAgentFile(
  files: SkillFile[],
  path: string,
  key: KeyPath,
  value: Value | undefined,
): SkillFile[] {
  return editAgentFile(files, path, (editor) =>
    value === undefined ? editor.remove(key) : editor.set(key, value),
  );
}

/** Makes the file if there is none, and otherwise keeps its line ends and byte order mark. */
export function editAgentFile(
  files: SkillFile[],
  path: string,
  edit: (editor: YamlEditor) => void,
): SkillFile[] {
  const file = fileAt(files, path) ?? { path, bytes: new Uint8Array(), executable: false };
  const editor = new YamlEditor(parseAgentFile(file, new Findings()), path);
  edit(editor);
  const old = decodeText(path, file.bytes);
  const byteOrderMark = old.startsWith("\uFEFF") ? "\uFEFF" : "";
  const text = byteOrderMark + editor.file.text.replaceAll("\n", lineEndOf(old));
  // `readSkill` passes over such a file when it is too large, which would lose the edit.
  checkAgentFileSize(path, Buffer.byteLength(text));
  return withText(files, path, text);
}

export function withText(files: SkillFile[], path: string, text: string): SkillFile[] {
  const old = fileAt(files, path);
  const file = { path, executable: false, ...old, bytes: new TextEncoder().encode(text) };
  return sortedByPath([...files.filter((other) => other !== old), file]);
}
