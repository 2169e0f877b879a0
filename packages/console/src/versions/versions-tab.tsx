import { Group, Stack } from "@mantine/core";
import type { VersionInfo } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useCan, usePages } from "../api/hooks.ts";
import { reviewPath } from "../review/path.ts";
import type { SkillProps } from "../skill/skill.ts";
import { Card } from "../ui/card.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { Time } from "../ui/format.tsx";
import { Hint } from "../ui/hint.tsx";
import { Status, Tag, Tags } from "../ui/tag.tsx";
import { Comparison } from "./comparison.tsx";
import { GateCheck } from "./gate-check.tsx";
import { HoldButton, VersionActions } from "./version-actions.tsx";

export function VersionsTab({ skill }: SkillProps): ReactNode {
  const mayChange = useCan()("setLabel") && skill.status === "active";
  const versions = usePages(
    "listVersions",
    { name: skill.name, limit: 10 },
    (page) => page.versions,
  );

  return (
    <Stack>
      {skill.version.gated && <GateCheck skill={skill} />}
      <Card title="Versions" flush aside={mayChange && <HoldButton skill={skill} />}>
        <PagedTable
          label="Versions"
          pages={versions}
          keyOf={({ number }) => number}
          columns={{
            Version: ({ number, purged }) =>
              purged ? (
                `Version ${number}`
              ) : (
                <Link to={`/skills/${skill.name}/content?version=${number}`}>
                  Version&nbsp;{number}
                </Link>
              ),
            Semver: ({ semver }) => semver,
            Labels: (version) => <Labels name={skill.name} version={version} />,
            Cause: ({ cause, restores }) => (restores ? `${cause} to ${restores}` : cause),
            Author: ({ author }) => author,
            When: ({ createdAt }) => <Time at={createdAt} />,
          }}
          actions={(version) =>
            !version.purged && <VersionActions skill={skill} version={version} />
          }
        />
      </Card>
      <Comparison skill={skill} />
    </Stack>
  );
}

function Labels({ name, version }: { name: string; version: VersionInfo }): ReactNode {
  const { number, labels, gated, approval, leftBehind, purged } = version;
  return (
    <Group gap={4}>
      {labels.length > 0 && <Tags values={labels} tone="accent" />}
      {gated && !purged && (
        <>
          <Status of={approval?.rejection ? "rejected" : "gated"} />
          <Link to={reviewPath(name, number)}>Review</Link>
        </>
      )}
      {purged && (
        <>
          <Tag>purged</Tag>
          <Hint>
            by {purged.by}: {purged.reason}
          </Hint>
        </>
      )}
      {leftBehind && <Tag>rolled back</Tag>}
    </Group>
  );
}
