import { type ReactNode, useMemo } from "react";
import { Card } from "../ui/card.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { Empty } from "../ui/states.tsx";
import { linksToFiles } from "./file-links.ts";
import type { SkillProps } from "./skill.ts";

export function Content({ skill }: SkillProps): ReactNode {
  const resolve = useMemo(() => linksToFiles(skill), [skill]);
  return (
    <Card>
      {skill.content.trim() ? (
        <Markdown text={skill.content} resolve={resolve} />
      ) : (
        <Empty title="This skill has no instructions" />
      )}
    </Card>
  );
}
