import { latestVersion, type Resolved } from "@skillplane/catalogue";
import {
  exactReference,
  type Operations,
  type Output,
  type ParsedInput,
} from "@skillplane/contracts";
import {
  impactOf,
  type LoadedSkill,
  messageTexts,
  overlapsOf,
  plainSkill,
  skillTexts,
  verdictOn,
} from "@skillplane/selector";
import type { WorkingCopy } from "../worker/working-copy.ts";

type PreviewDraft = Operations["previewDraft"];

export async function previewDraft(
  copy: WorkingCopy,
  edit: ParsedInput<PreviewDraft>,
): Promise<Output<PreviewDraft>> {
  const { messages, impact } = edit;
  const skill = copy.catalogue.skills.get(edit.name);
  const newest = skill && { skill, version: latestVersion(skill) };
  const draft = await draftOf(copy, edit, newest);
  const tried = newest ? [newest] : [];
  const scenarios = impact ? await copy.scenarios.ofActive(copy.catalogue, tried) : undefined;
  await copy.encode({
    allScenarios: scenarios,
    transient: [...skillTexts(draft), ...messages.flatMap((message) => messageTexts({ message }))],
  });
  const source = copy.source([draft]);
  return {
    messages: messages.map((message) => ({ message, ...verdictOn(source, draft.name, message) })),
    overlaps: overlapsOf(draft, copy.skills(), copy.vectors),
    impact: scenarios ? impactOf(copy.source(), source, scenarios) : null,
    scorer: copy.scorer,
  };
}

async function draftOf(
  copy: WorkingCopy,
  edit: ParsedInput<PreviewDraft>,
  newest: Resolved | undefined,
): Promise<LoadedSkill> {
  const { name } = edit;
  const base = newest ? await copy.load(newest) : plainSkill({ name, summary: "" });
  const { threshold, ...lists } = { ...base.triggers, ...edit.triggers };
  return {
    ...base,
    ref: exactReference(name, (newest?.skill.versions.length ?? 0) + 1),
    summary: edit.summary ?? base.summary,
    content: edit.content ?? base.content,
    implicit: edit.implicit ?? base.implicit,
    dependsOn: edit.dependsOn ?? base.dependsOn,
    triggers: { ...lists, threshold: threshold ?? undefined },
  };
}
