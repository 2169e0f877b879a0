import { isDeepStrictEqual } from "node:util";
import type { Contract } from "@skillplane/contracts";
import { toJsonSchema } from "../contract/shorthand.ts";
import { OWN_METADATA_PATH, type SkillFile } from "../files/skill-file.ts";
import { Findings } from "../findings.ts";
import { readOwnMetadata } from "../read/agent-files.ts";
import { DEFINITION_KEYS, type Definition, stated } from "../read/definition.ts";
import type { Value } from "../yaml/splice.ts";
import { cleanList } from "../yaml/values.ts";
import { setInAgentFile } from "./write-text.ts";

/** Each part that is given replaces the old one whole, and an empty one removes it. */
export function editDefinition(files: SkillFile[], edit: Definition): SkillFile[] {
  const keys = DEFINITION_KEYS.filter((key) => edit[key] !== undefined);
  if (keys.length === 0) return files;

  const current = readOwnMetadata(files, new Findings());
  const written = stated({
    contract: stated(edit.contract ?? {}),
    permissions: cleanList(edit.permissions ?? []),
    model: stated(edit.model ?? {}),
    validation: cleanList(edit.validation ?? []),
    clusterAffinity: cleanList(edit.clusterAffinity ?? []),
  });
  const meant = { ...written, contract: written.contract && expanded(written.contract) };
  let edited = files;
  for (const key of keys) {
    if (isDeepStrictEqual(meant[key], current[key])) continue;
    edited = setInAgentFile(edited, OWN_METADATA_PATH, [key], written[key] as Value | undefined);
  }
  return edited;
}

function expanded({ input, output }: Contract): Contract {
  return stated({
    input: input && toJsonSchema(input, "input"),
    output: output && toJsonSchema(output, "output"),
  });
}
