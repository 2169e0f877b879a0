import { type ExampleDraft, messageKey, text } from "@skillplane/contracts";
import { hasSecret } from "@skillplane/skill-format";
import { ModelFailure } from "./endpoint.ts";
import { DRAFT_SIZES } from "./questions.ts";

const message = text.trim().min(1).max(800);

/**
 * Keeps the usable messages of a model's answer, each in one list only. A scenario that repeated an
 * example would always pass, and so test nothing.
 */
export function draftFrom(answer: ExampleDraft): ExampleDraft {
  const seen = new Set<string>();
  function usable(list: keyof ExampleDraft): string[] {
    const kept: string[] = [];
    for (const written of answer[list]) {
      if (kept.length === DRAFT_SIZES[list]) break;
      const trimmed = message.safeParse(written).data;
      // The registry would refuse a secret, and so stop the job from being applied.
      if (trimmed === undefined || hasSecret(trimmed)) continue;
      const key = messageKey(trimmed);
      if (!seen.has(key)) kept.push(trimmed);
      seen.add(key);
    }
    return kept;
  }

  const examples = usable("examples");
  const shouldSelect = usable("shouldSelect");
  const shouldNot = usable("shouldNot");
  if (examples.length === 0 || shouldSelect.length === 0) {
    throw new ModelFailure(
      "The model's answer has no examples, or no other message to judge them.",
    );
  }
  return { examples, shouldSelect, shouldNot };
}
