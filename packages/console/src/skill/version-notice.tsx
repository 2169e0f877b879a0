import { CURRENT } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { reviewPath } from "../review/path.ts";
import { Notice } from "../ui/notice.tsx";
import { BrokenSkills } from "../versions/broken-skills.tsx";
import type { SkillProps } from "./skill.ts";

/** Says so if the version on screen is not the one that serves. */
export function VersionNotice({ skill: { name, ref, version, latest } }: SkillProps): ReactNode {
  if (version.gated) {
    return (
      <Notice tone="warn">
        Version {version.number} is not selected: it {version.whyGated}. <BrokenSkills by={ref} />{" "}
        <Link to={reviewPath(name, version.number)}>Review it</Link>
      </Notice>
    );
  }
  if (version.number !== latest) {
    return (
      <Notice tone="accent">
        This is version {version.number}, and the newest is {latest}.{" "}
        <Link to={`/skills/${name}`}>Go to the newest</Link>
      </Notice>
    );
  }
  if (version.labels.includes(CURRENT)) return null;
  return (
    <Notice tone="warn">
      This version is not selected: the current label is elsewhere.{" "}
      <Link to={`/skills/${name}/versions`}>See the versions</Link>
    </Notice>
  );
}
