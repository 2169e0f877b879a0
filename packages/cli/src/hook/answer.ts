import { limits } from "@skillplane/contracts";
import { digestsIn } from "@skillplane/selector/prompt";
import { contextOf } from "./context.ts";
import {
  afterChange,
  type Conversation,
  holds,
  isLoadedByClient,
  isUnanswered,
  newConversation,
} from "./conversation.ts";
import { willLoadItself } from "./native-skills.ts";
import {
  CONTEXT_LIMITS,
  clientOf,
  FILE_ADVICE,
  type HookInput,
  type PromptEvent,
} from "./protocol.ts";
import { requestIn } from "./request.ts";
import { type HookSkill, type SkillSource, textDigest } from "./skill.ts";
import { catchUp } from "./transcript.ts";

/** The longest message sure to fit the byte limit: a UTF-16 unit is at most three UTF-8 bytes. */
const MESSAGE_CHARACTERS = Math.floor(limits.selectionMessageBytes / 3);

export interface Answer {
  /** What to add to the model's context. */
  context: string;
  /** The conversation once the client has that. */
  conversation: Conversation;
}

/** Most events need no skills, so the source is made only on demand. */
type GetSource = () => Promise<SkillSource>;

export async function answer(
  input: HookInput,
  saved: Conversation,
  getSource: GetSource,
): Promise<Answer> {
  if (input.hook_event_name === "PreCompact") {
    return emptyAnswer({ ...saved, isCompactingInTurn: input.trigger === "auto" });
  }
  if (input.hook_event_name === "SessionStart") {
    if (input.source !== "compact" && input.source !== "clear") return emptyAnswer(saved);
    const current = await catchUp(saved, input.transcript_path);
    if (input.source === "compact") return afterCompaction(current, getSource);
    return emptyAnswer({ ...newConversation(), transcript: current.transcript });
  }

  const request = requestIn(input.prompt);
  if (request === "") return emptyAnswer(saved);
  const current = await catchUp({ ...saved, client: clientOf(input) }, input.transcript_path);
  return forRequest(request, input, current, await getSource());
}

async function forRequest(
  request: string,
  input: PromptEvent,
  before: Conversation,
  source: SkillSource,
): Promise<Answer> {
  const { client } = before;
  const { plan, howToLoad } = await source.select({
    message: request.slice(0, MESSAGE_CHARACTERS).toWellFormed(),
    carry: before.inUse.map(({ ref }) => ref),
    session: input.session_id ? `${client}:${input.session_id}` : undefined,
  });

  const prompt = { request, cwd: input.cwd ?? process.cwd() };
  const inUse = plan.selected.map(({ name, ref }) => ({ name, ref }));
  const state = [...plan.selected, ...plan.shortlist]
    .filter(({ name }) => willLoadItself(client, name, prompt))
    .map(({ name }) => ({ type: "added", name }) as const)
    .reduce(afterChange, { ...before, inUse, isCompactingInTurn: false });

  const skills = await open(source, notLoadedByClient(state));
  const fresh = skills.filter((skill) => !isInContext(state, skill));
  const held = skills.filter((skill) => isInContext(state, skill));
  // The user may have rewound the conversation unseen. So if the prompt itself selects a skill that
  // was sent before, the model is reminded of it, its dependencies and the pinned skills.
  const isAskedAgain = plan.selected.some(
    ({ ref, via }) =>
      (via === "explicit" || via === "scored") && held.some((skill) => skill.ref === ref),
  );
  const repeated = held.filter(({ name }) => isAskedAgain || isUnanswered(state, name));
  const shortlist = plan.shortlist.filter(({ name }) => !isLoadedByClient(state, name));
  const parts = { fresh, repeated, offer: { shortlist, howToLoad }, advice: FILE_ADVICE[client] };
  return answerWith(contextOf(parts, CONTEXT_LIMITS[client]), state);
}

/**
 * A compaction that interrupts a turn is followed by no prompt, so the turn's skills are sent again
 * at once. After one that the user asked for, they wait for a prompt that needs them.
 */
async function afterCompaction(before: Conversation, getSource: GetSource): Promise<Answer> {
  const { client, isCompactingInTurn } = before;
  // Claude Code keeps a prompt that the model has yet to answer, and restores the skills it loaded.
  const isClaudeCode = client === "claude-code";
  const state = afterChange(
    { ...before, isCompactingInTurn: false },
    { type: "compacted", keepsUnanswered: isClaudeCode && isCompactingInTurn },
  );
  const lost = isClaudeCode ? notLoadedByClient(before) : before.inUse;
  if (!isCompactingInTurn || lost.length === 0) return emptyAnswer(state);

  const skills = await open(await getSource(), lost);
  const fresh = skills.filter((skill) => !isInContext(state, skill));
  return answerWith(contextOf({ fresh }, CONTEXT_LIMITS[client]), state);
}

function notLoadedByClient(state: Conversation): Conversation["inUse"] {
  return state.inUse.filter(({ name }) => !isLoadedByClient(state, name));
}

async function open(source: SkillSource, versions: { ref: string }[]): Promise<HookSkill[]> {
  const skills = await Promise.all(versions.map(({ ref }) => source.open(ref)));
  return skills.filter((skill) => skill !== undefined);
}

function isInContext(state: Conversation, skill: HookSkill): boolean {
  const path = "instructions" in skill.place ? skill.place.instructions : undefined;
  return holds(state, { name: skill.name, digest: textDigest(skill), path });
}

/** Records the skills in `context` as sent. One that did not fit is tried on the next prompt. */
export function answerWith(context: string, before: Conversation): Answer {
  const changes = digestsIn(context).map((skill) => ({ type: "added", ...skill }) as const);
  return { context, conversation: changes.reduce(afterChange, before) };
}

function emptyAnswer(conversation: Conversation): Answer {
  return { context: "", conversation };
}
