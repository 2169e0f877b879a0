import {
  isJsonObject,
  type JsonSchema,
  Problem,
  splitTools,
  splitWords,
  type VersionFields,
} from "@skillplane/contracts";
import { toJsonSchema } from "../contract/shorthand.ts";
import { OWN_METADATA_PATH } from "../files/skill-file.ts";
import { jsonAt } from "../yaml/json.ts";
import { checkMapAt, countAt, listAt, textAt } from "../yaml/values.ts";
import type { YamlFile } from "../yaml/yaml-file.ts";

export const DEFINITION_KEYS = [
  "contract",
  "permissions",
  "model",
  "validation",
  "clusterAffinity",
] as const;
export type Definition = Pick<VersionFields, (typeof DEFINITION_KEYS)[number]>;

/** What `agents/skillplane.yaml` tells a runtime. What it does not state is absent. */
export function readDefinition(yaml: YamlFile | undefined): Definition {
  if (!yaml) return {};
  checkMapAt(yaml, ["contract"]);
  checkMapAt(yaml, ["model"]);
  return stated({
    contract: stated({ input: schemaAt(yaml, "input"), output: schemaAt(yaml, "output") }),
    permissions: listAt(yaml, ["permissions"], splitTools),
    model: stated({
      capability: textAt(yaml, ["model", "capability"]),
      tokenBudgetHint: countAt(yaml, ["model", "tokenBudgetHint"]),
    }),
    validation: listAt(yaml, ["validation"], splitWords),
    clusterAffinity: listAt(yaml, ["clusterAffinity"], splitWords),
  });
}

/** Without the entries that are undefined or empty. */
export function stated<Values extends object>(values: Values): Partial<Values> {
  const entries = Object.entries(values).filter(([, value]) =>
    typeof value === "object" ? Object.keys(value).length > 0 : value !== undefined,
  );
  return Object.fromEntries(entries) as Partial<Values>;
}

function schemaAt(yaml: YamlFile, side: "input" | "output"): JsonSchema | undefined {
  const written = jsonAt(yaml, ["contract", side]);
  if (written === null) return undefined;
  if (isJsonObject(written)) return toJsonSchema(written, side);
  throw new Problem(
    "invalid_contract",
    `contract.${side} in ${OWN_METADATA_PATH} must be a JSON Schema or "field: type" lines.`,
  );
}
