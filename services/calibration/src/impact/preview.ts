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
import type { Bench } from "../lab/bench.ts";

type Preview = Operations["previewDraft"];

export async function previewDraft(
  bench: Bench,
  edit: ParsedInput<Preview>,
): Promise<Output<Preview>> {
  const { messages, impact } = edit;
  const skill = bench.catalogue.skills.get(edit.name);
  const newest = skill && { skill, version: latestVersion(skill) };
  const draft = await draftOf(bench, edit, newest);
  const tried = newest ? [newest] : [];
  const scenarios = impact ? await bench.scenarios.ofActive(bench.catalogue, tried) : undefined;
  await bench.encode({
    allScenarios: scenarios,
    tried: [...skillTexts(draft), ...messages.flatMap((message) => messageTexts({ message }))],
  });
  const source = bench.source([draft]);
  return {
    messages: messages.map((message) => ({ message, ...verdictOn(source, draft.name, message) })),
    overlaps: overlapsOf(draft, bench.skills(), bench.vectors),
    impact: scenarios ? impactOf(bench.source(), source, scenarios) : null,
    scorer: bench.scorer,
  };
}

async function draftOf(
  bench: Bench,
  edit: ParsedInput<Preview>,
  newest: Resolved | undefined,
): Promise<LoadedSkill> {
  const { name } = edit;
  const base = newest ? await bench.load(newest) : plainSkill({ name, summary: "" });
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
