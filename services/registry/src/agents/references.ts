import { type Resolved, resolveForAgent, type SkillLookup } from "@skillplane/catalogue";
import { type AgentSkill, Problem } from "@skillplane/contracts";

interface BadReference {
  reference: string;
  message: string;
}

/** An agent's skills, or one refusal that lists every reference that cannot be used. */
export function checkReferences(
  skills: SkillLookup,
  { bindings = [], pinned = [] }: { bindings?: readonly string[]; pinned?: readonly string[] },
): AgentSkill[] | Problem {
  const checked = new Map<string, AgentSkill>();
  const bad: BadReference[] = [];

  function check(reference: string, toEntry: typeof bindingOf): void {
    const resolved = resolveForAgent(skills, reference);
    if (resolved instanceof Problem) {
      bad.push({ reference, message: resolved.message });
      return;
    }
    const entry = toEntry(resolved, reference);
    const earlier = checked.get(entry.name);
    if (earlier && earlier.reference !== entry.reference) {
      const message = `An agent has one version of a skill, and "${earlier.reference}" came first.`;
      bad.push({ reference, message });
    } else {
      checked.set(entry.name, entry);
    }
  }

  for (const reference of bindings) check(reference, bindingOf);
  for (const reference of pinned) check(reference, pinOf);
  if (bad.length === 0) return [...checked.values()];

  const lines = bad.map(({ reference, message }) => `\n  ${reference}: ${message}`);
  const detail = `The agent was not changed. Correct or remove these references:${lines.join("")}`;
  return new Problem("invalid_input", detail, { references: bad });
}

function bindingOf({ skill: { name } }: Resolved, reference: string): AgentSkill {
  return { name, reference, pinned: false };
}

function pinOf({ skill: { name }, version }: Resolved): AgentSkill {
  return { name, reference: `${name}@sha256:${version.digest}`, pinned: true };
}
