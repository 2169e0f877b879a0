import { type BindingTarget, operations, Problem } from "@skillplane/contracts";
import { z } from "zod";
import { parseBody } from "./errors.ts";
import { publicId, requireId, skillAt } from "./ids.ts";
import type { Answer, Exchange, Route } from "./route.ts";
import { briefRunOf } from "./run-routes.ts";
import { categoryOf } from "./skill-output.ts";

export const workspaceRoutes: Route[] = [
  {
    method: "post",
    path: "/skills/:id/test-render",
    operation: operations.testRender,
    answer: testRender,
  },
  {
    method: "post",
    path: "/skills/:id/test-selection",
    operation: operations.testSelection,
    answer: testSelection,
  },
  {
    method: "get",
    path: "/skills/:id/workspace",
    operation: operations.getWorkspace,
    answer: workspace,
  },
  {
    method: "post",
    path: "/skills/:id/baseline",
    operation: operations.pinBaseline,
    answer: pinBaseline,
  },
  { method: "post", path: "/skills/:id/bind", operation: operations.bindSkill, answer: bind },
];

const optionalText = z.string().nullish();
const targetId = z.string().min(1);

const renderBody = z.object({ variables: z.record(z.string(), z.unknown()).nullish() });
const selectionBody = z.object({
  user_message: optionalText,
  query: optionalText,
  artifact_type: optionalText,
  session_goal: optionalText,
});
const baselineBody = z.strictObject({ test_run_id: targetId });

/** Typed clients send the ids of the other kinds as null. */
const anyTarget = z.strictObject({
  agent_id: optionalText,
  workflow_id: optionalText,
  node_id: optionalText,
});
const bindBody = z.discriminatedUnion("kind", [
  anyTarget.extend({ kind: z.literal("agent"), agent_id: targetId }),
  anyTarget.extend({ kind: z.literal("workflow_node"), workflow_id: targetId, node_id: targetId }),
  anyTarget.extend({ kind: z.literal("standalone") }),
]);

async function testRender({ client, id, body }: Exchange): Promise<Answer> {
  const variables = parseBody(renderBody, body).variables ?? {};
  const { name, ref } = await skillAt(client, id);
  const rendered = await client.testRender({ ref, variables });
  const { content } = rendered;
  const data = {
    skill_id: id,
    skill_name: name,
    rendered_content: content,
    original_content: rendered.original,
    detected_variables: rendered.detected,
    unresolved_variables: rendered.unknown,
    variables_applied: rendered.filled,
    summary: rendered.summary,
    word_count: content.match(/\S+/g)?.length ?? 0,
    char_count: [...content].length,
  };
  return { data };
}

async function testSelection({ client, id, body }: Exchange): Promise<Answer> {
  const { user_message, query, session_goal, artifact_type } = parseBody(selectionBody, body);
  const asked = user_message || query;
  if (!asked?.trim()) throw new Problem("invalid_input", "user_message: must hold a message.");

  const { name, ref } = await skillAt(client, id);
  const message = [asked, session_goal, artifact_type].filter(Boolean).join(" ");
  const verdict = await client.testSelection({ ref, message });
  const { selected, score, reasons, why, outcome, confidence, scorer } = verdict;
  const matchedIn = new Set(reasons.map(({ field }) => field));
  const data = {
    skill_id: id,
    skill_name: name,
    is_selected: selected,
    selection_score: score,
    selection_reason: selected ? `auto:${[...matchedIn].join("+")}` : why,
    outcome,
    confidence,
    scorer,
  };
  return { data };
}

async function workspace({ client, id }: Exchange): Promise<Answer> {
  const { name, ref } = await skillAt(client, id);
  const [skill, { lifecycle, latestRun, baseline, boundTo }] = await Promise.all([
    client.getSkill({ ref }),
    client.getWorkspace({ name }),
  ]);
  const data = {
    version: skill.version.number,
    category: categoryOf(skill),
    status: lifecycle,
    lifecycle,
    last_run: latestRun && briefRunOf(latestRun),
    baseline_run_id: baseline && publicId("run", baseline.id),
    baseline_run: baseline && briefRunOf(baseline),
    bound_to: boundTo && boundToOf(boundTo),
  };
  return { data };
}

async function pinBaseline({ client, id, body, writeOptions }: Exchange): Promise<Answer> {
  const { test_run_id } = parseBody(baselineBody, body);
  const { name } = await skillAt(client, id);
  await client.pinBaseline({ name, run: requireId("run", test_run_id) }, writeOptions);
  return { data: { baseline_run_id: test_run_id } };
}

async function bind({ client, id, body, writeOptions }: Exchange): Promise<Answer> {
  const to = targetOf(parseBody(bindBody, body));
  const { name } = await skillAt(client, id);
  await client.bindSkill({ ref: name, to }, writeOptions);
  return { data: { bound_to: boundToOf(to), status: "Bound" } };
}

function targetOf(given: z.infer<typeof bindBody>): BindingTarget {
  const { kind } = given;
  if (kind === "agent") return { kind, agent: given.agent_id };
  if (kind === "workflow_node") return { kind, workflow: given.workflow_id, node: given.node_id };
  return { kind };
}

function boundToOf(target: BindingTarget): object {
  const { kind } = target;
  if (kind === "agent") return { kind, agent_id: target.agent };
  if (kind === "workflow_node") return { kind, workflow_id: target.workflow, node_id: target.node };
  return { kind };
}
