import type { ReactNode } from "react";
import { useRead } from "../api/hooks.ts";
import { Impact } from "../scenarios/impact.tsx";
import { Loaded } from "../ui/states.tsx";
import { type DraftProps, previewOf } from "./draft.ts";

/** The scenarios, of any skill, whose result saving the draft would change. */
export function DraftImpact({ base, draft }: DraftProps): ReactNode {
  const preview = useRead("previewDraft", previewOf(base, draft));
  return (
    <Loaded query={preview}>
      {({ impact, scorer }) => impact && <Impact changes={impact} scorer={scorer} />}
    </Loaded>
  );
}
