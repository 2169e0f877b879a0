import { Button, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Link, useParams } from "react-router";
import { useCan, usePages, useRead } from "../api/hooks.ts";
import { Card } from "../ui/card.tsx";
import { DataTable, PagedTable } from "../ui/data-table.tsx";
import { DialogButton } from "../ui/dialog-button.tsx";
import { Time } from "../ui/format.tsx";
import { SkillLink } from "../ui/links.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Tag } from "../ui/tag.tsx";
import { AgentDialog } from "./agent-dialog.tsx";

export function AgentPage(): ReactNode {
  const { agent: reference = "" } = useParams();
  const can = useCan();
  const query = useRead("getAgent", { agent: reference });
  const agent = query.data;

  return (
    <Page
      title={agent?.name ?? reference}
      tags={agent && <Tag>version {agent.number}</Tag>}
      about={agent?.description}
      actions={
        agent && (
          <>
            <Button component={Link} to={`/playground?agent=${agent.name}`} variant="default">
              Try in the playground
            </Button>
            {can("setAgent") && (
              <DialogButton variant="filled" dialog={<AgentDialog agent={agent} />}>
                Edit
              </DialogButton>
            )}
          </>
        )
      }
    >
      <Loaded query={query}>
        {({ name, skills }) => (
          <div className="columns">
            <Card title="Skills" flush>
              <DataTable
                label="Skills"
                rows={skills}
                keyOf={({ reference }) => reference}
                columns={{
                  Reference: ({ reference }) => (
                    <code title={reference}>{reference.replace(/(sha256:.{12}).*/, "$1…")}</code>
                  ),
                  Kind: ({ pinned }) => <Tag>{pinned ? "pinned" : "binding"}</Tag>,
                  "Resolves to": ({ resolved, problem }) =>
                    resolved ? <SkillLink to={resolved} /> : <Text c="var(--bad)">{problem}</Text>,
                }}
                empty={<Empty title="This agent has no skills" />}
              />
            </Card>
            <Versions name={name} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function Versions({ name }: { name: string }): ReactNode {
  return (
    <Card title="Versions" flush>
      <PagedTable
        label="Versions"
        pages={usePages("listAgentVersions", { agent: name, limit: 20 }, (page) => page.versions)}
        keyOf={({ number }) => number}
        columns={{
          Version: ({ ref, number }) => <Link to={`/agents/${ref}`}>Version&nbsp;{number}</Link>,
          Skills: ({ skillCount }) => skillCount,
          Author: ({ author }) => author,
          When: ({ createdAt }) => <Time at={createdAt} />,
        }}
      />
    </Card>
  );
}
