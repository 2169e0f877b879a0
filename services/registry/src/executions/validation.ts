import { resolveActive, type SkillLookup } from "@skillplane/catalogue";
import {
  DEFAULT_POLICY,
  type FinishReport,
  isProblem,
  type JsonSchema,
  type Policy,
  parseTool,
  type RuleResult,
  unauthorised,
  type ValidationResult,
  type VersionFields,
  type Violation,
} from "@skillplane/contracts";
import type { Validate } from "../contracts/checking.ts";
import { toolsOf } from "../governance/admit.ts";

const VIOLATIONS_PER_RULE = 10;
const PORTABLE_SEGMENT = /^(?!\.+$)[\w.-]+$/;
/** A runtime offers these with every skill, so no version has to list them. */
const SKILL_TOOLS = ["load_skill", "read_skill_resource"];

export interface RuleInput {
  fields: VersionFields;
  report: FinishReport;
  skills: SkillLookup;
  policy(): Promise<Policy>;
  validate: Validate;
}

/** The faults that a rule finds, or undefined when it has nothing to judge. */
type Faults = string[] | undefined;
type Rule = (input: RuleInput) => Faults | Promise<Faults>;

const rules = new Map<string, Rule>(
  Object.entries({ schema, naming, dependency, policy, tools, maxToolCalls }),
);

/** The result may enter the log. The violations may quote an end user, and must not. */
interface Validation {
  result: ValidationResult;
  violations: Violation[];
}

export const NOT_EVALUATED: Validation = {
  result: { status: "not_evaluated", rules: [] },
  violations: [],
};

export async function validateOutcome(input: RuleInput): Promise<Validation> {
  const results: RuleResult[] = [];
  const violations: Violation[] = [];
  for (const rule of rulesOf(input.fields)) {
    const faults = await rules.get(rule)?.(input);
    results.push({ rule, status: statusOf(faults) });
    const reported = faults?.slice(0, VIOLATIONS_PER_RULE) ?? [];
    violations.push(...reported.map((message) => ({ rule, message })));
  }
  return { result: { status: overall(results), rules: results }, violations };
}

export async function contractFaults(
  validate: Validate,
  side: "inputs" | "outputs",
  contract: JsonSchema,
  value: unknown,
): Promise<string[]> {
  const errors = await validate(contract, value ?? null);
  return errors.map(({ path, message }) => `${side}${path} ${message}`);
}

/** The rules that the version lists under `validation`, and those that its fields imply. */
function rulesOf(fields: VersionFields): Set<string> {
  const names = new Set(fields.validation);
  if (fields.contract?.output) names.add("schema");
  if (toolsOf(fields).length > 0) names.add("tools");
  if (fields.maxToolCalls !== undefined) names.add("maxToolCalls");
  return names;
}

function statusOf(faults: Faults): RuleResult["status"] {
  if (!faults) return "not_evaluated";
  return faults.length === 0 ? "passed" : "failed";
}

function overall(results: readonly RuleResult[]): ValidationResult["status"] {
  const statuses = new Set(results.map(({ status }) => status));
  if (statuses.has("failed")) return "failed";
  if (!statuses.has("passed")) return "not_evaluated";
  return statuses.has("not_evaluated") ? "incomplete" : "passed";
}

async function schema({ fields, report, validate }: RuleInput): Promise<Faults> {
  const contract = fields.contract?.output;
  // A run that failed has promised no outputs.
  if (!contract || report.error) return undefined;
  return contractFaults(validate, "outputs", contract, report.outputs);
}

function naming({ report }: RuleInput): Faults {
  const taken = new Set<string>();
  return report.artifacts.flatMap(({ id, name }) => {
    if (name === undefined) return `The artifact "${id}" has no name.`;
    if (!name.split("/").every((segment) => PORTABLE_SEGMENT.test(segment))) {
      return `"${name}" is not a relative path of ASCII letters, digits, ".", "_" and "-".`;
    }
    if (taken.has(name.toLowerCase())) return `Two artifacts are named "${name}".`;
    taken.add(name.toLowerCase());
    return [];
  });
}

function dependency({ fields, skills }: RuleInput): Faults {
  return fields.dependsOn.flatMap((ref) => {
    const resolved = resolveActive(skills, ref);
    return isProblem(resolved) ? resolved.message : [];
  });
}

async function policy({ fields, report, policy }: RuleInput): Promise<Faults> {
  const refused = unauthorised(await policy(), {
    tools: toolsCalled(report),
    permissions: fields.permissions ?? [],
  });
  return [
    ...refused.tools.map((tool) => `The tenant's policy does not authorise the tool "${tool}".`),
    ...refused.permissions.map((name) => `The tenant's policy does not grant "${name}".`),
  ];
}

function tools({ fields, report }: RuleInput): Faults {
  const listed = toolsOf(fields);
  if (listed.length === 0) return undefined;
  // A call that is reported as plain `Bash` may well be the `Bash(git *)` that the version lists.
  const names = new Set(listed.map((tool) => parseTool(tool).name));
  const called = toolsCalled(report).filter((tool) => !names.has(tool.toLowerCase()));
  const list = { ...DEFAULT_POLICY, allowTools: listed };
  const refused = unauthorised(list, { tools: called, permissions: [] });
  return refused.tools.map((tool) => `The version does not list the tool "${tool}".`);
}

function maxToolCalls({ fields, report }: RuleInput): Faults {
  const [made, most] = [toolsCalled(report).length, fields.maxToolCalls];
  if (most === undefined) return undefined;
  return made > most ? [`${made} tool calls were made, and the version allows ${most}.`] : [];
}

function toolsCalled({ toolCalls }: FinishReport): string[] {
  return toolCalls.map(({ name }) => name).filter((name) => !SKILL_TOOLS.includes(name));
}
