import type { ReactNode } from "react";
import { Card } from "../ui/card.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { Empty } from "../ui/states.tsx";
import type { SkillProps } from "./skill.ts";

export function Content({ skill: { content } }: SkillProps): ReactNode {
  return (
    <Card>
      {content.trim() ? (
        <Markdown text={content} />
      ) : (
        <Empty title="This skill has no instructions" />
      )}
    </Card>
  );
}
