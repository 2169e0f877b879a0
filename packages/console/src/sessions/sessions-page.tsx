import { Group } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useCan, usePages } from "../api/hooks.ts";
import { Card } from "../ui/card.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { Time } from "../ui/format.tsx";
import { Page } from "../ui/page.tsx";
import { SearchInput } from "../ui/search-input.tsx";
import { Empty } from "../ui/states.tsx";
import { Tags } from "../ui/tag.tsx";
import { useTypedParam } from "../ui/use-param.ts";

function pathOf(session: string): string {
  return `/sessions/${encodeURIComponent(session)}`;
}

export function SessionsPage(): ReactNode {
  const [typed, type, settled] = useTypedParam("q");
  const mayList = useCan()("listSessions");
  const sessions = usePages(
    "listSessions",
    { order: "recent", query: settled.trim() },
    (page) => page.sessions,
    { enabled: mayList, keepPrevious: true, poll: () => 5000 },
  );
  const openById = typed && <Link to={pathOf(typed)}>Open the session “{typed}”</Link>;

  return (
    <Page
      title="Sessions"
      about="A conversation's skills, and what was selected on each of its turns. The last used come first."
    >
      <Group>
        <SearchInput label="Search by session id" value={typed} onChange={type} />
      </Group>
      <Card flush>
        {mayList ? (
          <PagedTable
            label="Sessions"
            pages={sessions}
            keyOf={({ session }) => session}
            columns={{
              Session: ({ session }) => <Link to={pathOf(session)}>{session}</Link>,
              Mode: ({ mode }) => mode,
              "Skills in use": ({ pinned, enabled, carried }) => (
                <Tags values={[...pinned, ...enabled, ...carried]} />
              ),
              "Last used": ({ updatedAt }) => updatedAt && <Time at={updatedAt} />,
            }}
            empty={
              settled ? (
                <Empty title="No session has that in its id">{openById}</Empty>
              ) : (
                <Empty title="No sessions yet">
                  One appears when a runtime selects with a <code>session</code> id.
                </Empty>
              )
            }
          />
        ) : (
          <Empty title="Open a session by its id">
            {openById || "Listing them needs the operator scope."}
          </Empty>
        )}
      </Card>
    </Page>
  );
}
