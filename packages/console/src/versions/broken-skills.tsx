import { Fragment, type ReactNode } from "react";
import { useRead } from "../api/hooks.ts";
import { counted } from "../ui/format.tsx";
import { SkillLink } from "../ui/links.tsx";

const SKILLS_SHOWN = 5;

/** A sentence that leads from a version to the scenarios that it breaks. */
export function BrokenSkills({ by }: { by: string }): ReactNode {
  const regressions = useRead("getImpact", { ref: by }).data?.regressions ?? [];
  const names = [...new Set(regressions.map(({ after }) => after.scenario.skill))];
  if (names.length === 0) return null;
  const more = names.length - SKILLS_SHOWN;
  return (
    <span>
      It breaks scenarios of{" "}
      {names.slice(0, SKILLS_SHOWN).map((name, index) => (
        <Fragment key={name}>
          {index > 0 && ", "}
          <SkillLink to={name} tab="scenarios" />
        </Fragment>
      ))}
      {more > 0 && ` and ${counted(more, "more skill")}`}.
    </span>
  );
}
