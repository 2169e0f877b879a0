import { Button, Group, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import type { ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import { useCan, usePages } from "../api/hooks.ts";
import { Card } from "../ui/card.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { Form } from "../ui/form.tsx";
import { Time } from "../ui/format.tsx";
import { Page } from "../ui/page.tsx";
import { Empty } from "../ui/states.tsx";
import { Tags } from "../ui/tag.tsx";

function pathOf(session: string): string {
  return `/sessions/${encodeURIComponent(session)}`;
}

export function SessionsPage(): ReactNode {
  const navigate = useNavigate();
  const [id, setId] = useInputState("");
  const mayList = useCan()("listSessions");
  const sessions = usePages("listSessions", {}, (page) => page.sessions, { enabled: mayList });

  return (
    <Page
      title="Sessions"
      about="A conversation's skills, and what was selected on each of its turns."
      actions={
        <Form onSubmit={() => navigate(pathOf(id))}>
          <Group gap="xs">
            <TextInput
              aria-label="Session id"
              placeholder="Session id"
              required
              value={id}
              onChange={setId}
            />
            <Button type="submit" variant="default">
              Open
            </Button>
          </Group>
        </Form>
      }
    >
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
              <Empty title="No sessions yet">
                One appears when a runtime selects with a <code>session</code> id.
              </Empty>
            }
          />
        ) : (
          <Empty title="Open a session by its id">Listing them needs the operator scope.</Empty>
        )}
      </Card>
    </Page>
  );
}
