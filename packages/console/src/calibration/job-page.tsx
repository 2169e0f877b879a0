import { Box, Group, Loader, Stack, Text } from "@mantine/core";
import {
  type CalibrationJob,
  draftingStatus,
  isOutstanding,
  jobStage,
} from "@skillplane/contracts";
import type { ReactNode } from "react";
import { useParams } from "react-router";
import { useCan, useRead } from "../api/hooks.ts";
import { Bar } from "../ui/bar.tsx";
import { Card } from "../ui/card.tsx";
import { Time } from "../ui/format.tsx";
import { Hint } from "../ui/hint.tsx";
import { Notice, Notices } from "../ui/notice.tsx";
import { Page } from "../ui/page.tsx";
import { Loaded } from "../ui/states.tsx";
import { Applied, JobStatus } from "./applied.tsx";
import { JobActions } from "./job-actions.tsx";
import { JobFindings } from "./job-findings.tsx";

const STAGES = {
  evidence: ["Evidence", "Run the scenarios"],
  diagnosis: ["Diagnosis", "Sort the failures"],
  candidate: ["Candidate", "Propose a change"],
  evaluation: ["Evaluation", "Try it on unseen scenarios"],
};

export function JobPage(): ReactNode {
  const { id = "" } = useParams();
  const can = useCan();
  const query = useRead("getJob", { id }, { poll: (job) => isOutstanding(job) && 400 });
  const job = query.data;

  return (
    <Page
      title={
        job
          ? `Calibration of ${job.skill ?? (job.skills ? "new skills" : "all skills")}`
          : "Calibration"
      }
      tags={
        job && (
          <span role="status">
            <JobStatus job={job} />
          </span>
        )
      }
      about={
        job && (
          <>
            Started by {job.createdBy} on <Time at={job.createdAt} />
            {job.round > 1 && `, round ${job.round}`}
          </>
        )
      }
      actions={job && can("applyJob") && <JobActions job={job} />}
    >
      <Loaded query={query}>
        {(job) => (
          <>
            <Card>
              <Stages job={job} />
            </Card>
            {job.drafting && (
              <Notice tone="plain">{draftingStatus(job.drafting, job.tokens)}</Notice>
            )}
            {job.why && <Notice tone={job.status === "failed" ? "bad" : "warn"}>{job.why}</Notice>}
            <Notices of={job.warnings} />
            <Applied job={job} />
            {job.reviews
              .filter(({ notes }) => notes)
              .map(({ id, by, notes }) => (
                <Notice key={id} tone="plain">
                  {by}: {notes}
                </Notice>
              ))}
            {job.result && <JobFindings result={job.result} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Stages({ job: { stages, status } }: { job: CalibrationJob }): ReactNode {
  const running = status === "running" && stages.at(-1)?.stage;
  return (
    <Group gap="xs" align="start">
      {jobStage.options.map((stage) => (
        <Stack key={stage} gap={6} flex="1 1 8rem" aria-current={stage === running && "step"}>
          <Bar
            value={Number(stages.some((reached) => reached.stage === stage))}
            max={stage === running ? 2 : 1}
          />
          <Box>
            <Group gap="xs">
              <Text fw={600}>{STAGES[stage][0]}</Text>
              {stage === running && <Loader size={12} />}
            </Group>
            <Hint>{STAGES[stage][1]}</Hint>
          </Box>
        </Stack>
      ))}
    </Group>
  );
}
