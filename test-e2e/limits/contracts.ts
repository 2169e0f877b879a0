import { formatBytes, limits } from "@skillplane/contracts";
import type { Tenant } from "../support/tenant.ts";
import { refuses, type Trials, times, x } from "./trial.ts";

const register = ({ client }: Tenant, input: Record<string, unknown>) =>
  client.registerSkill({
    skillId: "typed",
    version: "1.0.0",
    description: "Has types.",
    content: "Go.",
    input,
  });

const objectOf = (parts: object[]) => ({ type: "object", properties: { ...parts } });

export const contractTrials: Trials = {
  schemaBytes: (tenant) =>
    refuses(
      register(tenant, { type: "object", description: x(limits.schemaBytes) }),
      formatBytes(limits.schemaBytes),
    ),
  schemaParts: (tenant) => {
    const schema = objectOf(times(limits.schemaParts, () => ({ type: "string" })));
    return refuses(register(tenant, schema), `${limits.schemaParts} parts`);
  },
  schemaDepth: (tenant) => {
    const levels = times(limits.schemaDepth, () => ({ type: "array" }));
    const schema = levels.reduce((items, level) => ({ ...level, items }), { type: "string" });
    return refuses(register(tenant, schema), `${limits.schemaDepth} levels`);
  },
  patternCharacters: (tenant) => {
    const schema = objectOf([{ type: "string", pattern: x(limits.patternCharacters + 1) }]);
    return refuses(register(tenant, schema), limits.patternCharacters);
  },
  patternInstructions: (tenant) => {
    const part = (n: number) => ({ type: "string", pattern: `${n}x{1000}` });
    const schema = objectOf(times(limits.patternInstructions / 1000, part));
    return refuses(register(tenant, schema), limits.patternInstructions);
  },
  async validationSteps(tenant) {
    await register(
      tenant,
      objectOf([{ type: "array", items: { type: "number", minimum: 0, maximum: 1 } }]),
    );
    const inputs = { 0: Array(limits.validationSteps / 4).fill(0) };
    await refuses(tenant.client.startExecution({ ref: "typed", inputs }), limits.validationSteps);
  },
};
