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
/** The policy's key outside a comment, wherever it stands, with any value but `true`. */
const MAY_OPT_OUT = /^[^#\r\n]*allow[-_ ]?implicit[-_ ]?invocation(?![ "':=]*true\b)/im;
const NAMED_ONLY = "the skill is selected only by name";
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

/**
 * What Codex's file says about selecting the skill unasked, if anything. What cannot be read counts
 * as a no, since the author may have opted out a skill that is unsafe to load by a guess.
 */
export function readImplicitPolicy(files: SkillFile[], findings: Findings): boolean | undefined {
  const file = fileAt(files, OPENAI_METADATA_PATH);
  if (!file) return undefined;
  const yaml = openAgentFile(files, OPENAI_METADATA_PATH, findings, NAMED_ONLY);
  if (!yaml) return false;
  const policy = flagAt(yaml, IMPLICIT_POLICY);
  if (policy !== undefined || !MAY_OPT_OUT.test(decodeText(file.path, file.bytes))) return policy;
  const fix = 'Write it as true or false, indented below "policy:".';
  const message = `${IMPLICIT_POLICY.join(".")} cannot be read, so ${NAMED_ONLY}. ${fix}`;
  findings.add("unreadable-file", message, file.path);
  return false;
}

export function openAgentFile(
  files: SkillFile[],
  path: string,
  findings: Findings,
  consequence?: string,
): YamlFile | undefined {
  const file = fileAt(files, path);
  if (!file) return undefined;
  const yaml = catchRefusal(() => parseAgentFile(file, findings));
  if (!(yaml instanceof Problem)) return yaml;
  const notice = `This file is kept but not read${consequence ? `, so ${consequence}` : ""}.`;
  findings.add("unreadable-file", `${notice} ${yaml.message}`, file.path);
  return undefined;
}
