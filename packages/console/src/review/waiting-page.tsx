import type { ReactNode } from "react";
import { usePages } from "../api/hooks.ts";
import { OwnershipSelects, useOwnershipFilter } from "../skills/ownership.tsx";
import { Card } from "../ui/card.tsx";
import { ShowMore } from "../ui/data-table.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { WaitingRow } from "./waiting-row.tsx";

export function WaitingPage(): ReactNode {
  const { team, source } = useOwnershipFilter();
  const pages = usePages("listWaiting", { team, source }, (page) => page.versions);
  return (
    <Page
      title="Waiting versions"
      about="Every version at the release gate, whoever it waits for."
      actions={<OwnershipSelects />}
    >
      <Card flush>
        <Loaded query={pages}>
          {(versions) => (
            <div className="rows">
              {versions.map((waiting) => (
                <WaitingRow key={waiting.ref} waiting={waiting} />
              ))}
              {versions.length === 0 && <Empty title="No version waits" />}
            </div>
          )}
        </Loaded>
        <ShowMore pages={pages} />
      </Card>
    </Page>
  );
}
