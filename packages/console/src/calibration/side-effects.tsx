import { Text } from "@mantine/core";
import type { Candidate } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { CaseResults } from "../scenarios/impact.tsx";
import { Card } from "../ui/card.tsx";
import { counted } from "../ui/format.tsx";
import { Hint } from "../ui/hint.tsx";
import { SkillLink } from "../ui/links.tsx";
import { Tag } from "../ui/tag.tsx";

/** What a candidate does to messages that are no scenarios. Jobs that 0.1.0 stored lack this. */
export function SideEffects({
  purpose,
  noSkill,
}: Pick<Candidate, "purpose" | "noSkill">): ReactNode {
  if (!purpose || !noSkill) return null;
  return (
    <div className="columns even">
      <Card
        title="Messages for the skill's purpose"
        flush
        aside={<RegressionTag count={purpose.losses.length} what="lost" />}
      >
        <LoadCounts {...purpose} what="their skill" />
        {purpose.losses.length > 0 && (
          <CaseResults rows={purpose.losses.map((loss) => ({ ...loss, kind: "regression" }))} />
        )}
      </Card>
      <Card
        title="Requests that need no skill"
        flush
        aside={<RegressionTag count={noSkill.loads.length} what="taken" />}
      >
        <LoadCounts {...noSkill} what="a skill" />
        <div className="rows">
          {noSkill.loads.map(({ message, skill }) => (
            <div key={message}>
              <Text>{message}</Text>
              <Hint>
                Would load <SkillLink to={skill} />
              </Hint>
            </div>
          ))}
        </div>
      </Card>
    </div>
  );
}

function RegressionTag({ count, what }: { count: number; what: string }): ReactNode {
  return <Tag tone={count > 0 ? "bad" : "good"}>{`${count || "none"} ${what}`}</Tag>;
}

function LoadCounts(props: {
  total: number;
  before: number;
  after: number;
  what: string;
}): ReactNode {
  return (
    <Text px="md" py="sm">
      Of {counted(props.total, "message")}, <b>{props.before}</b> loaded {props.what} before the
      change, and <b>{props.after}</b> with it.
    </Text>
  );
}
