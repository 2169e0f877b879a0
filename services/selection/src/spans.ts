import type { Resolved } from "@skillplane/catalogue";
import { exactReference, type SelectReply, type SelectRequest } from "@skillplane/contracts";
import type { Caller } from "@skillplane/service-kit";
import { inSpan } from "@skillplane/tracing";

const SELECT_SPAN = { name: "select skills" };

/** Tells what was selected, and nothing of the message: reasons and warnings quote it. */
export function inSelectionSpan<Reply extends SelectReply>(
  { agent, session }: SelectRequest,
  caller: Caller,
  select: () => Promise<Reply>,
): Promise<Reply> {
  return inSpan(caller.trace, SELECT_SPAN, async (span) => {
    const reply = await select();
    if (!span.isRecording()) return reply;
    span.setAttributes({
      "gen_ai.agent.name": agent,
      "gen_ai.conversation.id": session,
      "skillplane.tenant": caller.tenant,
      "skillplane.selection.id": reply.selectionId,
      "skillplane.selection.refs": reply.selected.map(({ ref }) => ref),
      "skillplane.selection.via": reply.selected.map(({ via }) => via),
      "skillplane.selection.scores": reply.selected.map(({ score }) => score),
      "skillplane.selection.confidences": reply.selected.map(({ confidence }) => confidence),
      "skillplane.selection.shortlist": reply.shortlist.map(({ ref }) => ref),
      "skillplane.selection.shortlist_confidences": reply.shortlist.map(
        ({ confidence }) => confidence,
      ),
      "skillplane.selection.scorer": reply.scorer,
      "skillplane.selection.warnings": reply.warnings.length,
      "skillplane.catalogue.position": reply.position,
    });
    return reply;
  });
}

interface SkillRead {
  tool: "load_skill" | "read_skill_resource";
  caller: Caller;
  resolved: Resolved;
  /** The path of one of the version's files. */
  resource?: string;
}

/** The GenAI conventions have no span for skills, and describe their use as the call of a tool. */
export function inReadingSpan<Result>(
  { tool, caller, resolved: { skill, version }, resource }: SkillRead,
  read: () => Promise<Result>,
): Promise<Result> {
  const attributes = {
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.name": tool,
    "gen_ai.skill.name": skill.name,
    "gen_ai.skill.resource.name": resource,
    "skillplane.tenant": caller.tenant,
    "skillplane.skill.ref": exactReference(skill.name, version.number),
    "skillplane.skill.version": version.semver,
    "skillplane.skill.digest": version.digest,
  };
  return inSpan(caller.trace, { name: `execute_tool ${tool} ${skill.name}`, attributes }, read);
}
