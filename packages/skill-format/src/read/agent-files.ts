import {
  catchRefusal,
  limits,
  Problem,
  type Triggers,
  triggerFields,
  triggers,
} from "@skillplane/contracts";
import { tooLarge } from "../files/sizes.ts";
import {
  fileAt,
  OPENAI_METADATA_PATH,
  OWN_METADATA_PATH,
  type SkillFile,
} from "../files/skill-file.ts";
import type { Findings } from "../findings.ts";
import { decodeText, toLf } from "../text.ts";
import { checkMapAt, flagAt } from "../yaml/values.ts";
import { YamlFile } from "../yaml/yaml-file.ts";
import { type Definition, readDefinition } from "./definition.ts";
import { readFields } from "./fields.ts";

export const IMPLICIT_POLICY = ["policy", "allow_implicit_invocation"];
/** Triggers are stored in an event, which must also have room for the list of files. */
const AGENT_FILE_BYTES = limits.eventBytes / 3;

export function checkAgentFileSize(path: string, size: number): void {
  if (size > AGENT_FILE_BYTES) throw tooLarge(path, AGENT_FILE_BYTES, "Shorten it.");
}

export function parseAgentFile({ path, bytes }: SkillFile, findings: Findings): YamlFile {
  checkAgentFileSize(path, bytes.length);
  return new YamlFile(toLf(decodeText(path, bytes)).replace(/^\uFEFF/, ""), path, findings);
}

export function readOwnMetadata(
  files: SkillFile[],
  findings: Findings,
): Definition & { triggers: Triggers } {
  const yaml = openAgentFile(files, OWN_METADATA_PATH, findings);
  return { triggers: readTriggers(yaml), ...readDefinition(yaml) };
}

function readTriggers(yaml: YamlFile | undefined): Triggers {
  if (!yaml) return triggers.parse({});
  checkMapAt(yaml, ["triggers"]);
  return readFields<Triggers>(triggerFields, yaml, (name) => ["triggers", name]);
}

/** What Codex's file says about selecting the skill unasked, if anything. */
export function readImplicitPolicy(files: SkillFile[], findings: Findings): boolean | undefined {
  const yaml = openAgentFile(files, OPENAI_METADATA_PATH, findings);
  return yaml && flagAt(yaml, IMPLICIT_POLICY);
}

export function openAgentFile(
  files: SkillFile[],
  path: string,
  findings: Findings,
): YamlFile | undefined {
  const file = fileAt(files, path);
  if (!file) return undefined;
  const yaml = catchRefusal(() => parseAgentFile(file, findings));
  if (!(yaml instanceof Problem)) return yaml;
  findings.add("unreadable-file", `This file is kept but not read. ${yaml.message}`, file.path);
  return undefined;
}
