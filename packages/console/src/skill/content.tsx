import type { ReactNode } from "react";
import { Card } from "../ui/card.tsx";
import { Rendered } from "../ui/rendered.tsx";
import { Empty } from "../ui/states.tsx";
import type { SkillProps } from "./skill.ts";

export function Content({ skill: { content } }: SkillProps): ReactNode {
  return (
    <Card>
      {content.trim() ? (
        <Rendered text={content} />
      ) : (
        <Empty title="This skill has no instructions" />
      )}
    </Card>
  );
}
