import { labelOf } from "../api/readable-problem.ts";
import { isSame, type Merge, mapSides, type Sides } from "../merging/merge.ts";
import { nameIn } from "../ui/reference.tsx";
import { type Draft, kindOf, linesOf, termOf } from "./draft.ts";

const PROSE: (keyof Draft)[] = ["summary", "description", "content"];

export function mergeDrafts(merge: Merge, drafts: Sides<Draft>): Draft {
  const fields = Object.keys(drafts.mine) as (keyof Draft)[];
  const merged = fields.map((field) => [field, mergeField(merge, field, drafts)]);
  return Object.fromEntries(merged);
}

function mergeField(merge: Merge, field: keyof Draft, drafts: Sides<Draft>): unknown {
  const label = labelOf(field);
  const sides = mapSides(drafts, (draft) => draft[field]);
  if (isSame(sides.theirs, sides.base)) return sides.mine;
  if (Array.isArray(sides.mine)) {
    return merge.list(label, sides as Sides<string[]>, field === "dependsOn" ? nameIn : undefined);
  }
  const texts = mapSides(sides, String);
  if (PROSE.includes(field)) return merge.text(label, texts);
  switch (kindOf(field)) {
    case "lines":
      return merge.list(label, mapSides(texts, linesOf)).join("\n");
    case "terms":
      return merge.list(label, mapSides(texts, linesOf), (line) => termOf(line)[0]).join("\n");
    default:
      return merge.value(label, sides);
  }
}
