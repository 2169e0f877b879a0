import {
  catchRefusal,
  type FileEntry,
  type Finding,
  type Naming,
  Problem,
  type SkillDetails,
  type VersionFields,
} from "@skillplane/contracts";
import { digestOf, entryOf } from "../files/digest.ts";
import { normaliseFiles } from "../files/normalise.ts";
import type { SkillFile } from "../files/skill-file.ts";
import { Findings } from "../findings.ts";
import { resolveDependencies } from "../naming/references.ts";
import { reviewLinks } from "../review/links.ts";
import { reviewFiles } from "../review/review.ts";
import { readImplicitPolicy, readOwnMetadata } from "./agent-files.ts";
import { readFrontmatter } from "./frontmatter.ts";
import { nameFrom, readName } from "./name.ts";
import { readSkillMd } from "./skill-md.ts";

export interface ParsedSkill {
  name: string;
  /** Sorted, without junk, and with the main file as `SKILL.md`. The bytes are untouched. */
  files: SkillFile[];
  entries: FileEntry[];
  digest: string;
  /** The body of `SKILL.md`, with LF line ends. */
  content: string;
  fields: VersionFields;
  details: SkillDetails;
  /** The frontmatter's version, as written. */
  declaredVersion?: string;
  findings: Finding[];
}

interface ReadOptions {
  folder?: string | undefined;
  naming?: Naming | undefined;
}

/**
 * Checks and parses a skill's files. Every version is made through this. The files are untrusted,
 * and any fault in them is thrown as a `Problem`.
 */
export function readSkill(files: SkillFile[], options: ReadOptions = {}): ParsedSkill {
  const { naming } = options;
  // A stored version is read again under the catalogue's name, which its files need not match.
  const folder = naming && options.folder === naming.name ? naming.writtenName : options.folder;
  const skill = catchRefusal(() => read(files, folder));
  if (!(skill instanceof Problem)) return withNaming(skill, naming);
  const name = naming?.name ?? nameOfRefused(files, folder);
  throw name === undefined ? skill : new Problem(skill.code, skill.message, { name });
}

/** The skill under the catalogue's names. Its files and its digest stay as they are. */
function withNaming(skill: ParsedSkill, naming: Naming | undefined): ParsedSkill {
  if (!naming) return skill;
  const dependsOn = resolveDependencies(skill.fields.dependsOn, naming);
  return { ...skill, name: naming.name, fields: { ...skill.fields, dependsOn } };
}

function read(given: SkillFile[], folder: string | undefined): ParsedSkill {
  const findings = new Findings();
  const files = normaliseFiles(given, findings);
  const { frontmatter, content } = readSkillMd(files, findings);
  const { fields, details, version } = readFrontmatter(frontmatter);
  const name = readName(frontmatter, folder);
  const implicit = readImplicitPolicy(files, findings) !== false && fields.implicit;
  const own = readOwnMetadata(files, findings);
  reviewFiles(files, findings);
  reviewLinks({ name, files, dependsOn: fields.dependsOn }, findings);
  const entries = files.map(entryOf);
  return {
    name,
    files,
    entries,
    digest: digestOf(entries),
    content,
    fields: { ...fields, implicit, ...own },
    details,
    ...(version === undefined ? {} : { declaredVersion: version }),
    findings: findings.list,
  };
}

function nameOfRefused(files: SkillFile[], folder: string | undefined): string | undefined {
  const name = catchRefusal(() => readName(readSkillMd(files, new Findings()).frontmatter, folder));
  return name instanceof Problem ? nameFrom(folder) : name;
}
