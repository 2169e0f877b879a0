import { type Input, type Operations, splitTools, text } from "@skillplane/contracts";
import { z } from "zod";

type Edit = Input<Operations["reviseSkill"]>;

export const category = z.enum([
  "document_creation",
  "data_analysis",
  "data_extraction",
  "code_generation",
  "content_writing",
  "summarization",
  "classification",
  "research",
  "customer_support",
  "communication",
  "reasoning_planning",
  "tool_integration",
  "compliance_safety",
  "workflow_automation",
  "mcp_enhancement",
  "custom",
]);

export const kebabName = z
  .string()
  .max(128)
  .regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, "must be kebab-case, as in my-skill");

export const owner = z.string().min(1).max(256);

export const textFile = z.object({ path: z.string().min(1).max(512), content: text });

export const RESOURCE_FOLDER = /^(script|reference|asset)s\//;

const resource = textFile.refine(({ path }) => RESOURCE_FOLDER.test(path), {
  error: "must be under scripts/, references/ or assets/",
  path: ["path"],
});
const phrases = z.array(z.string()).optional();

/** Two parts of it mean something to CALIBER. The rest is the client's own. */
const skillMetadata = z.looseObject({
  test_triggers: z.looseObject({ should_trigger: phrases, should_not_trigger: phrases }).optional(),
  openai_package: z.looseObject({ resources: z.array(resource).optional() }).optional(),
});

/** What creating, editing and importing a skill all take. */
export const sharedInput = z.strictObject({
  category: category.optional(),
  tags: z.array(z.string()).optional(),
  depends_on: z.array(z.string()).optional(),
  skill_metadata: skillMetadata.optional(),
  allowed_tools: z.string().max(512).nullable().optional(),
});
type SharedInput = z.infer<typeof sharedInput>;

/** The parts of a request that go into the skill's files. */
export function fieldsOf(
  input: SharedInput,
): Pick<Edit, "allowedTools" | "dependsOn" | "triggers" | "resources"> {
  const { allowed_tools: tools, skill_metadata: metadata } = input;
  const triggers = metadata?.test_triggers;
  return {
    allowedTools: tools === undefined ? undefined : splitTools(tools ?? "").filter(Boolean),
    dependsOn: input.depends_on,
    triggers: triggers && {
      examples: triggers.should_trigger,
      counterExamples: triggers.should_not_trigger,
    },
    resources: metadata?.openai_package?.resources,
  };
}

/** The parts that describe it. The metadata is stored without what went into the files. */
export function detailsOf(input: SharedInput): Pick<Edit, "category" | "tags" | "metadata"> {
  const metadata = structuredClone(input.skill_metadata);
  delete metadata?.test_triggers?.should_trigger;
  delete metadata?.test_triggers?.should_not_trigger;
  delete metadata?.openai_package?.resources;
  return { category: input.category, tags: input.tags, metadata };
}
