import { Text } from "@mantine/core";
import { isOutstanding } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useCan, usePages } from "../api/hooks.ts";
import { OwnershipSelects, useOwnershipFilter, WithOwnership } from "../skills/ownership.tsx";
import { Card } from "../ui/card.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { Time } from "../ui/format.tsx";
import { Page } from "../ui/page.tsx";
import { Empty } from "../ui/states.tsx";
import { JobStatus } from "./applied.tsx";
import { CalibrateButton } from "./calibrate-button.tsx";

export function CalibrationPage(): ReactNode {
  const can = useCan();
  const ownership = useOwnershipFilter();
  const jobs = usePages("listJobs", { ...ownership }, (page) => page.jobs, {
    poll: (jobs) => jobs.some(isOutstanding) && 1000,
  });
  return (
    <Page
      title="Calibration"
      about="Jobs that tune a skill's triggers from its scenarios, for you to apply or reject."
      actions={
        <>
          <OwnershipSelects />
          {can("calibrate") && <CalibrateButton />}
        </>
      }
    >
      <Card flush>
        <PagedTable
          label="Jobs"
          pages={jobs}
          keyOf={({ id }) => id}
          columns={{
            Job: ({ id, skill, skills }) => (
              <WithOwnership skill={skill}>
                <Link to={`/calibration/${id}`}>
                  {skill ?? (skills ? "New skills" : "All skills")}
                </Link>
              </WithOwnership>
            ),
            Status: (job) => <JobStatus job={job} />,
            Note: ({ why, item }) => (
              <Text c="dimmed" lineClamp={1} miw="10rem">
                {why ?? item.notes}
              </Text>
            ),
            "Started by": ({ createdBy }) => createdBy,
            When: ({ createdAt }) => <Time at={createdAt} />,
          }}
          empty={
            <Empty title={ownership.team || ownership.source ? "No job matches" : "No jobs yet"}>
              Save the wrong answers that you meet in the <Link to="/playground">playground</Link>{" "}
              as scenarios, then calibrate the skill.
            </Empty>
          }
        />
      </Card>
    </Page>
  );
}
