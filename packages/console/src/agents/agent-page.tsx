import { Button, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Link, useParams } from "react-router";
import { useCan, usePages, useRead } from "../api/hooks.ts";
import { WithOwnership } from "../skills/ownership.tsx";
import { Card } from "../ui/card.tsx";
import { DataTable, PagedTable } from "../ui/data-table.tsx";
import { DialogButton } from "../ui/dialog-button.tsx";
import { Time } from "../ui/format.tsx";
import { SkillLink } from "../ui/links.tsx";
import { Notice } from "../ui/notice.tsx";
import { Page } from "../ui/page.tsx";
import { nameIn, Reference } from "../ui/reference.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Tag } from "../ui/tag.tsx";
import { EditAgentDialog } from "./agent-dialog.tsx";

export function AgentPage(): ReactNode {
  const { agent: reference = "" } = useParams();
  const can = useCan();
  const query = useRead("getAgent", { agent: reference });
  const agent = query.data;
  // An edit is of the newest version, whichever is shown.
  const { data: newest, isFetching, refetch } = useRead("getAgent", { agent: nameIn(reference) });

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
            {can("setAgent") && newest && (
              <DialogButton
                variant="filled"
                dialog={<EditAgentDialog newest={{ data: newest, isFetching, refetch }} />}
              >
                Edit
              </DialogButton>
            )}
          </>
        )
      }
    >
      {agent && newest && agent.number < newest.number && (
        <Notice tone="accent">
          This is version {agent.number} of {newest.number}.{" "}
          <Link to={`/agents/${agent.name}`}>Go to the newest</Link>
        </Notice>
      )}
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
                    <WithOwnership skill={reference}>
                      <Reference to={reference} />
                    </WithOwnership>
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
