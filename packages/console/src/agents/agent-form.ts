import type { AgentInfo } from "@skillplane/contracts";
import { type Merge, mapSides, type Sides } from "../merging/merge.ts";
import { nameIn } from "../ui/reference.tsx";

export interface AgentForm {
  description: string;
  bindings: string[];
  pinned: string[];
}

export function formOf({ description, skills }: AgentInfo): AgentForm {
  const references = (isPinned: boolean): string[] =>
    skills.filter(({ pinned }) => pinned === isPinned).map(({ reference }) => reference);
  return { description, bindings: references(false), pinned: references(true) };
}

const PINNED = " (pinned)";

/** The two lists merge as one, since an agent has each skill either bound or pinned. */
export function mergeForms(merge: Merge, forms: Sides<AgentForm>): AgentForm {
  const skills = merge.list(
    "Skills",
    mapSides(forms, ({ bindings, pinned }) => [...bindings, ...pinned.map((ref) => ref + PINNED)]),
    (skill) => nameIn(skill.replace(PINNED, "")),
  );
  return {
    description: merge.text(
      "Description",
      mapSides(forms, ({ description }) => description),
    ),
    bindings: skills.filter((skill) => !skill.endsWith(PINNED)),
    pinned: skills.filter((skill) => skill.endsWith(PINNED)).map((pin) => pin.replace(PINNED, "")),
  };
}
