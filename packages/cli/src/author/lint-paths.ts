import { type Finding, isReservedName, Problem } from "@skillplane/contracts";
import { contractRefusal } from "@skillplane/json-schema";
import {
  checkTextOnly,
  OWN_METADATA_PATH,
  type ParsedSkill,
  readFound,
  SKILL_MD,
} from "@skillplane/skill-format";
import { warn } from "../terminal/output.ts";
import { findAll } from "../transfer/importer.ts";
import { nameTree } from "../transfer/named-tree.ts";
import type { TreeOptions } from "../transfer/tree-options.ts";

export interface Linted {
  name: string | null;
  source: string;
  findings: Finding[];
}

export async function lintPaths(
  paths: string[],
  { textOnly, prefix, exclude }: TreeOptions & { textOnly?: boolean },
): Promise<Linted[]> {
  const tree = await nameTree((options) => findAll(paths, options), { prefix, exclude });
  warn(...tree.notes, ...tree.warnings);
  const linted: Linted[] = [];
  const firstByName = new Map<string, string>();
  for await (const found of tree.skills()) {
    const { source } = found;
    const skill = readFound(found);
    if (skill instanceof Problem) {
      linted.push({ name: null, source, findings: [asFinding(skill)] });
      continue;
    }
    const findings = [...skill.findings, ...(await refusalsOf(skill)).map(asFinding)];
    if (textOnly) findings.push(...checkTextOnly(skill));

    const first = firstByName.get(skill.name) ?? source;
    firstByName.set(skill.name, first);
    if (first !== source) {
      const message = `${first} has the name "${skill.name}" too. Rename one.`;
      findings.push(asFinding(new Problem("name_taken", message)));
    }
    linted.push({ name: skill.name, source, findings });
  }
  return linted;
}

/** What the registry checks beyond the format. */
async function refusalsOf({ name, fields }: ParsedSkill): Promise<Problem[]> {
  const refusals: Problem[] = [];
  if (isReservedName(name)) {
    const message = `The start of "${name}" is reserved. Rename it, or import it with --allow-reserved.`;
    refusals.push(new Problem("reserved_name", message));
  }
  const refusal = await contractRefusal(fields.contract);
  if (refusal) refusals.push(refusal);
  return refusals;
}

function asFinding({ code, message }: Problem): Finding {
  const file = code === "invalid_contract" ? OWN_METADATA_PATH : SKILL_MD;
  // An admin may allow a reserved name, so it must not fail every check of such a tree.
  const severity = code === "reserved_name" ? "warning" : "error";
  return { rule: code.replaceAll("_", "-"), severity, message, file, line: 1 };
}
