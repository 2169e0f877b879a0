import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useCan, useRead } from "../api/hooks.ts";
import { OwnershipSelects } from "../skills/ownership.tsx";
import { Card } from "../ui/card.tsx";
import { Page } from "../ui/page.tsx";
import { Empty } from "../ui/states.tsx";
import { Approvals, FailingSkills, HeldVersions, Misses, UnusedSkills } from "./cards.tsx";

export function HomePage(): ReactNode {
  const can = useCan();
  const hasNoSkills = useRead("listSkills", { limit: 1 }).data?.counts.all === 0;
  return (
    <Page title="Home" about="What needs a person today." actions={<OwnershipSelects />}>
      {hasNoSkills && (
        <Card>
          <Empty title="No skills yet">
            {can("createSkill") && <Link to="/skills">Import your skills, or write one</Link>}
          </Empty>
        </Card>
      )}
      <div className="columns even">
        <Stack>
          {can("approveVersion") && <Approvals />}
          <HeldVersions />
          <FailingSkills />
        </Stack>
        <Stack>
          {can("listReports") && <Misses />}
          <UnusedSkills />
        </Stack>
      </div>
    </Page>
  );
}
