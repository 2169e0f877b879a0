import { Group, Stack } from "@mantine/core";
import type { VersionInfo } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useCan, usePages } from "../api/hooks.ts";
import type { SkillProps } from "../skill/skill.ts";
import { Card } from "../ui/card.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { Time } from "../ui/format.tsx";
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
            Version: ({ number }) => (
              <Link to={`/skills/${skill.name}/content?version=${number}`}>
                Version&nbsp;{number}
              </Link>
            ),
            Semver: ({ semver }) => semver,
            Labels: (version) => <Labels {...version} />,
            Cause: ({ cause, restores }) => (restores ? `${cause} to ${restores}` : cause),
            Author: ({ author }) => author,
            When: ({ createdAt }) => <Time at={createdAt} />,
          }}
          actions={(version) =>
            mayChange && !version.purged && <VersionActions skill={skill} version={version} />
          }
        />
      </Card>
      <Comparison skill={skill} />
    </Stack>
  );
}

function Labels({ labels, gated, leftBehind, purged }: VersionInfo): ReactNode {
  return (
    <Group gap={4}>
      {labels.length > 0 && <Tags values={labels} tone="accent" />}
      {gated && !purged && <Status of="gated" />}
      {purged && <Tag>purged</Tag>}
      {leftBehind && <Tag>rolled back</Tag>}
    </Group>
  );
}
