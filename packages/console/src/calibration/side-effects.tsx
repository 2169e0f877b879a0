import { List, Text } from "@mantine/core";
import type { Candidate } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { CaseResults } from "../scenarios/impact.tsx";
import { Card } from "../ui/card.tsx";
import { SkillLink } from "../ui/links.tsx";

/** What a candidate does to messages that are no scenarios. Jobs that 0.1.0 stored lack this. */
export function SideEffects({
  purpose,
  noSkill,
}: Pick<Candidate, "purpose" | "noSkill">): ReactNode {
  if (!purpose || !noSkill) return null;
  return (
    <div className="columns even">
      <Card title="Messages for the skill's purpose">
        <LoadCounts {...purpose} what="load their skill" />
        {purpose.losses.length > 0 && (
          <CaseResults rows={purpose.losses.map((loss) => ({ ...loss, kind: "regression" }))} />
        )}
      </Card>
      <Card title="Requests that need no skill">
        <LoadCounts {...noSkill} what="load one" />
        {noSkill.loads.length > 0 && (
          <List mt="xs">
            {noSkill.loads.map(({ message, skill }) => (
              <List.Item key={message}>
                “{message}” now loads <SkillLink to={skill} />
              </List.Item>
            ))}
          </List>
        )}
      </Card>
    </div>
  );
}

function LoadCounts(props: {
  total: number;
  before: number;
  after: number;
  what: string;
}): ReactNode {
  return (
    <Text>
      Of {props.total}, <b>{props.before}</b> {props.what} today, and <b>{props.after}</b> would.
    </Text>
  );
}
