import { Text } from "@mantine/core";
import type { MessageReport } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { Link, useLocation } from "react-router";
import { type InputOf, type OutputOf, type Pages, usePages } from "../api/hooks.ts";
import { WaitingRow } from "../review/waiting-row.tsx";
import { useOwnershipFilter } from "../skills/ownership.tsx";
import { SkillRow } from "../skills/skill-row.tsx";
import { Card } from "../ui/card.tsx";
import { counted, Time } from "../ui/format.tsx";
import { Hint } from "../ui/hint.tsx";
import { Tag } from "../ui/tag.tsx";
import { ToDoCard } from "./to-do-card.tsx";

type List = "listWaiting" | "listReports" | "listFailingSkills" | "listUnusedSkills";

const PAGE_SIZE = 5;
/** Reports and selection counts are not in the event log, so `useFollowChanges` misses them. */
const POLLED = { poll: () => 15_000 };

function useList<Name extends List>(
  name: Name,
  input: InputOf<Name>,
  options?: typeof POLLED,
): Pages<OutputOf<Name>> {
  const filtered = { ...input, ...useOwnershipFilter(), limit: PAGE_SIZE };
  return usePages(name, filtered, (page) => [page], options);
}

function waitingRows({ versions }: OutputOf<"listWaiting">): ReactNode[] {
  return versions.map((waiting) => <WaitingRow key={waiting.ref} waiting={waiting} />);
}

export function Approvals(): ReactNode {
  return (
    <ToDoCard
      title="Waiting for your approval"
      pages={useList("listWaiting", { forMe: true })}
      empty="No version waits for you."
    >
      {waitingRows}
    </ToDoCard>
  );
}

export function HeldVersions(): ReactNode {
  const { search } = useLocation();
  return (
    <ToDoCard
      title="Held by a failed check"
      pages={useList("listWaiting", { failed: true })}
      empty="No version is held for breaking a scenario."
      link={<Link to={{ pathname: "/review", search }}>All waiting versions</Link>}
    >
      {waitingRows}
    </ToDoCard>
  );
}

export function FailingSkills(): ReactNode {
  const pages = useList("listFailingSkills", {});
  const untested = pages.data?.[0]?.untested ?? 0;
  const filter = new URLSearchParams(useLocation().search);
  filter.set("lifecycle", "Has scenarios");
  return (
    <ToDoCard
      title="Failing scenarios"
      pages={pages}
      empty="No skill's latest run has a failure."
      link={
        untested > 0 && <Link to={`/skills?${filter}`}>{counted(untested, "skill")} never run</Link>
      }
    >
      {({ skills }) =>
        skills.map(({ run, ...skill }) => (
          <SkillRow
            key={skill.name}
            skill={skill}
            to={`/skills/${skill.name}/scenarios?run=${run.id}`}
            aside={
              <Tag tone="bad">
                {run.total - run.passed} of {run.total} failed
              </Tag>
            }
          >
            Last run on <Time at={run.createdAt} />
            {run.version && `, with version ${run.version}`}
          </SkillRow>
        ))
      }
    </ToDoCard>
  );
}

export function Misses(): ReactNode {
  return (
    <ToDoCard
      title="Misses to review"
      pages={useList("listReports", {}, POLLED)}
      empty="No reported message waits."
      link={<Link to="/inbox">Open the inbox</Link>}
    >
      {({ reports }) =>
        reports.map((report) => (
          <div key={report.id}>
            <Text lineClamp={2}>{report.message}</Text>
            <Hint>
              {claimOf(report)} · reported {counted(report.times, "time")}
            </Hint>
          </div>
        ))
      }
    </ToDoCard>
  );
}

function claimOf({ skill, shouldSelect }: MessageReport): string {
  if (!skill) return "No skill covers it";
  return `${shouldSelect ? "Should" : "Should not"} select ${skill}`;
}

export function UnusedSkills(): ReactNode {
  const title = "Skills that never fire";
  const pages = useList("listUnusedSkills", {}, POLLED);
  if (pages.data?.[0]?.hasTraffic === false) {
    return (
      <Card title={title}>
        <Text c="dimmed">No runtime has selected a skill yet, so it is too early to tell.</Text>
      </Card>
    );
  }
  return (
    <ToDoCard title={title} pages={pages} empty="Every skill has been selected or loaded.">
      {({ skills }) =>
        skills.map(({ createdAt, offers, ...skill }) => (
          <SkillRow key={skill.name} skill={skill} to={`/skills/${skill.name}`}>
            Added on <Time at={createdAt} />
            {offers > 0 && ` · offered ${counted(offers, "time")}`}
          </SkillRow>
        ))
      }
    </ToDoCard>
  );
}
