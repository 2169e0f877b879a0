import { isDeepStrictEqual } from "node:util";
import { fieldsIn, frontmatterFields } from "@skillplane/contracts";
import { isSeq } from "yaml";
import { splitters } from "../read/fields.ts";
import {
  isNamedOnly,
  keyOfField,
  keyPathOf,
  keyPathsOf,
  NAMED_ONLY_KEY,
  VERSION_KEY,
} from "../read/frontmatter.ts";
import { cleanList, cleanText, listAt, proseAt, type Splitter, textAt } from "../yaml/values.ts";
import type { KeyPath, YamlFile } from "../yaml/yaml-file.ts";
import { editDescription } from "./edit-description.ts";
import type { SkillEdit } from "./skill-edit.ts";
import type { YamlEditor } from "./yaml-editor.ts";

export function editFrontmatter(editor: YamlEditor, edit: SkillEdit): void {
  if (edit.name !== undefined) setName(editor, cleanText(edit.name));
  if (edit.summary !== undefined) setDescription(editor, cleanText(edit.summary));
  // Lists, then the version, then numbers: the order of new keys is part of a version's digest.
  for (const [name, { kind }] of fieldsIn(frontmatterFields)) {
    const [items, split] = [edit[name], splitters[kind]];
    if (Array.isArray(items) && split) setList(editor, keyOfField(name), cleanList(items), split);
  }
  if (edit.version !== undefined) setText(editor, VERSION_KEY, cleanText(edit.version));
  for (const [name, { kind }] of fieldsIn(frontmatterFields)) {
    if (edit[name] === undefined || splitters[kind]) continue;
    setText(editor, keyOfField(name), String(edit[name] ?? ""));
  }
  if (edit.implicit !== undefined) setNamedOnly(editor, !edit.implicit);
}

function setName(editor: YamlEditor, name: string): void {
  if (name !== textAt(editor.file, ["name"])) editor.set(["name"], name);
}

function setDescription(editor: YamlEditor, summary: string): void {
  const description = proseAt(editor.file, ["description"]) ?? "";
  const edited = editDescription(description, summary);
  if (edited !== description) editor.set(["description"], edited);
}

function setList(editor: YamlEditor, key: string, items: string[], split: Splitter): void {
  if (isDeepStrictEqual(items, listAt(editor.file, keyPathOf(editor.file, key), split))) return;
  if (items.length === 0) {
    remove(editor, key);
    return;
  }
  const path = keyPathToWrite(editor.file, key);
  // The specification wants a string, so a list is for items that no string can keep apart.
  const joined = [items.join(" "), items.join(", "), `${items.join(", ")},`].find((text) =>
    isDeepStrictEqual(cleanList(split(text)), items),
  );
  editor.set(path, isSeq(editor.file.valueAt(path)) ? items : (joined ?? items));
}

function setText(editor: YamlEditor, key: string, text: string): void {
  if (text === (textAt(editor.file, keyPathOf(editor.file, key)) ?? "")) return;
  if (text === "") remove(editor, key);
  else editor.set(keyPathToWrite(editor.file, key), text);
}

function setNamedOnly(editor: YamlEditor, namedOnly: boolean): void {
  if (namedOnly === isNamedOnly(editor.file)) return;
  remove(editor, NAMED_ONLY_KEY);
  // Claude Code reads this key only at the top.
  if (namedOnly) editor.set([NAMED_ONLY_KEY], true);
}

function remove(editor: YamlEditor, key: string): void {
  for (const path of keyPathsOf(key)) editor.remove(path);
}

/** Where the file has the key already, or else where the specification allows it. */
function keyPathToWrite(file: YamlFile, key: string): KeyPath {
  const current = keyPathOf(file, key);
  if (file.entryAt(current)) return current;
  const metadataIsText = file.valueAt(["metadata"]) && !file.mapAt(["metadata"]);
  return key === "allowed-tools" || metadataIsText ? [key] : ["metadata", key];
}
