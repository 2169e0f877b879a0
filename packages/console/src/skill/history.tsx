import { Text } from "@mantine/core";
import { type AuditEntry, deriveName } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { usePages } from "../api/hooks.ts";
import { Card } from "../ui/card.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { Time } from "../ui/format.tsx";
import { Json } from "../ui/plain-text.tsx";
import type { SkillProps } from "./skill.ts";

export function History({ skill: { name } }: SkillProps): ReactNode {
  return (
    <Card flush>
      <PagedTable
        label="History"
        pages={usePages("auditSkill", { name }, (page) => page.entries)}
        keyOf={({ eventId }) => eventId}
        columns={{
          When: ({ time }) => <Time at={time} />,
          Who: ({ actor, tokenId }) => (
            <>
              {actor}{" "}
              <Text span c="dimmed" title="The token's id">
                {tokenId}
              </Text>
            </>
          ),
          What: (entry) => <EventSummary {...entry} />,
        }}
      />
    </Card>
  );
}

function EventSummary({ type, data }: AuditEntry): ReactNode {
  const details = [data.label, data.number && `version ${data.number}`, data.cause, data.reason];
  return (
    <details>
      <summary>
        {deriveName(type)
          .replace(/^skill-/, "")
          .replaceAll("-", " ")}{" "}
        <Text span c="dimmed">
          {details.filter(Boolean).join(" · ")}
        </Text>
      </summary>
      <Json value={data} />
    </details>
  );
}
