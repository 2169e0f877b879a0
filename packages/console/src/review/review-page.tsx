import { Stack, Text } from "@mantine/core";
import { CURRENT, describeApprovals, type WaitingVersion } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { Link, useParams } from "react-router";
import { useRead } from "../api/hooks.ts";
import { Findings } from "../skill/findings.tsx";
import type { SkillProps } from "../skill/skill.ts";
import { Ownership } from "../skills/ownership.tsx";
import { Card } from "../ui/card.tsx";
import { Facts } from "../ui/facts.tsx";
import { Time } from "../ui/format.tsx";
import { SkillLink } from "../ui/links.tsx";
import { Notice } from "../ui/notice.tsx";
import { Page } from "../ui/page.tsx";
import { dataToShow, Failure, Loaded } from "../ui/states.tsx";
import { BrokenSkills } from "../versions/broken-skills.tsx";
import { GateCheck } from "../versions/gate-check.tsx";
import { describeOrigin } from "../versions/origin.ts";
import { VersionChanges } from "../versions/version-changes.tsx";
import { reviewPath } from "./path.ts";
import { Verdicts } from "./verdicts.tsx";

/** All that it takes to judge one version. The address names it by number, so it cannot move. */
export function ReviewPage(): ReactNode {
  const { name = "", number = "" } = useParams();
  const ref = `${name}@${number}`;
  const query = useRead("getSkill", { ref });
  const queue = useRead("listWaiting", { name, limit: 500 });
  const skill = dataToShow(query);
  const waiting = queue.data?.versions.find((each) => each.ref === skill?.ref);

  return (
    <Page
      title={`Review ${ref}`}
      tags={skill && <Ownership of={skill} />}
      about={skill?.summary}
      actions={waiting && <Verdicts key={ref} waiting={waiting} />}
    >
      <Failure error={queue.error} retry={queue.refetch} />
      <Loaded query={query}>
        {(skill) => (
          <>
            <GateStatus skill={skill} waiting={waiting} />
            <div className="columns even">
              <Stack>
                <Request skill={skill} />
                <Card title="Findings" flush>
                  <div className="rows">
                    <Findings findings={skill.findings} />
                    {skill.findings.length === 0 && <Text c="dimmed">None.</Text>}
                  </div>
                </Card>
              </Stack>
              <GateCheck skill={skill} />
            </div>
            <Changes skill={skill} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function GateStatus({
  skill: { ref, version },
  waiting,
}: SkillProps & { waiting: WaitingVersion | undefined }): ReactNode {
  const forMe = useRead("listWaiting", { forMe: true, limit: 2 }).data?.versions;
  const next = forMe?.find((each) => each.ref !== ref);
  const released = version.labels.includes(CURRENT) ? "is released, and current" : "is released";
  return (
    <Notice tone={version.gated ? "warn" : "good"}>
      It {version.whyGated ?? released}. {version.gated && <BrokenSkills by={ref} />}{" "}
      {version.approval && waiting?.whyNotApprove}{" "}
      {next && !waiting?.mayApprove && (
        <Link to={reviewPath(next.name, next.version.number)}>Review {next.ref} next</Link>
      )}
    </Notice>
  );
}

function Request({ skill: { ref, version } }: SkillProps): ReactNode {
  const { author, createdAt, cause, job, origin, approval } = version;
  return (
    <Card title="Request">
      <Facts
        of={{
          Version: <SkillLink to={ref} tab="content" />,
          Made: (
            <>
              by {author} on <Time at={createdAt} />
            </>
          ),
          Cause: job ? <Link to={`/calibration/${job}`}>{cause}</Link> : cause,
          From: origin && describeOrigin(origin),
          Approvals: approval && describeApprovals(approval),
        }}
      />
    </Card>
  );
}

/** Against `current`, and not the version before, which may itself be unapproved. */
function Changes({ skill: { name, version } }: SkillProps): ReactNode {
  const from = version.gated ? CURRENT : undefined;
  const diff = useRead("diffVersions", { name, from, to: version.number });
  const base = diff.data?.from;
  return (
    <Card
      title="Changes"
      flush
      aside={
        diff.data && (
          <Text c="dimmed">{base ? `From version ${base.number}` : "All of it is new"}</Text>
        )
      }
    >
      <Loaded query={diff}>{(diff) => <VersionChanges diff={diff} />}</Loaded>
    </Card>
  );
}
