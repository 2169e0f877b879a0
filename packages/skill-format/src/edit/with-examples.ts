import { messageKey, Problem, type Triggers, triggerFields } from "@skillplane/contracts";
import { quote } from "../text.ts";

/** The skill's examples, followed by those of `added` that selection would take for new ones. */
export function withExamples(
  { examples, counterExamples }: Pick<Triggers, "examples" | "counterExamples">,
  added: readonly string[],
): string[] | Problem {
  const refused = new Set(counterExamples.map(messageKey));
  const known = new Set(examples.map(messageKey));
  const all = [...examples];
  for (const example of added) {
    const key = messageKey(example);
    if (known.has(key)) continue;
    if (refused.has(key)) {
      const detail = `${quote(example)} is a counter-example of the skill. Leave it out, or remove the counter-example.`;
      return new Problem("invalid_input", detail);
    }
    known.add(key);
    all.push(example);
  }
  if (triggerFields.examples.input.safeParse(all).success) return all;
  const detail = `The skill would have ${all.length} examples, which is more or longer than a skill may have. Add fewer.`;
  return new Problem("limit_exceeded", detail);
}
