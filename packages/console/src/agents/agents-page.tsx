import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useCan, usePages } from "../api/hooks.ts";
import { Card } from "../ui/card.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { DialogButton } from "../ui/dialog-button.tsx";
import { Time } from "../ui/format.tsx";
import { Page } from "../ui/page.tsx";
import { Empty } from "../ui/states.tsx";
import { NewAgentDialog } from "./agent-dialog.tsx";

export function AgentsPage(): ReactNode {
  const can = useCan();
  return (
    <Page
      title="Agents"
      about="An agent selects only among its own skills, at the versions that it names."
      actions={
        can("setAgent") && (
          <DialogButton variant="filled" leftSection={<Plus />} dialog={<NewAgentDialog />}>
            New agent
          </DialogButton>
        )
      }
    >
      <Card flush>
        <PagedTable
          label="Agents"
          pages={usePages("listAgents", {}, (page) => page.agents)}
          keyOf={({ name }) => name}
          columns={{
            Agent: ({ name }) => <Link to={`/agents/${name}`}>{name}</Link>,
            Description: ({ description }) => description,
            Skills: ({ skillCount }) => skillCount,
            Version: ({ number }) => number,
            Changed: ({ createdAt }) => <Time at={createdAt} />,
          }}
          empty={
            <Empty title="No agents yet">
              Without one, a runtime selects among the whole catalogue.
            </Empty>
          }
        />
      </Card>
    </Page>
  );
}
