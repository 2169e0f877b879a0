import { CURRENT, LATEST } from "@skillplane/contracts";
import type { ComponentType, ReactNode } from "react";
import { Link, useParams } from "react-router";
import { type OperationName, useCan, useRead } from "../api/hooks.ts";
import { Editor } from "../authoring/editor.tsx";
import { Quality } from "../executions/quality.tsx";
import { ScenariosTab } from "../scenarios/scenarios-tab.tsx";
import { Notice } from "../ui/notice.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { Status, Tag } from "../ui/tag.tsx";
import { useParam } from "../ui/use-param.ts";
import { VersionsTab } from "../versions/versions-tab.tsx";
import { SkillActions } from "./actions.tsx";
import { Bindings } from "./bindings.tsx";
import { Content } from "./content.tsx";
import { Contract } from "./contract.tsx";
import { Files } from "./files.tsx";
import { History } from "./history.tsx";
import { Overview } from "./overview.tsx";
import { RenderPreview } from "./render-preview.tsx";
import type { SkillProps } from "./skill.ts";

const TABS: { label: string; View: ComponentType<SkillProps>; needs?: OperationName }[] = [
  { label: "Overview", View: Overview },
  { label: "Content", View: Content },
  { label: "Edit", View: Editor, needs: "reviseSkill" },
  { label: "Files", View: Files },
  { label: "Contract", View: Contract },
  { label: "Versions", View: VersionsTab },
  { label: "Render", View: RenderPreview },
  { label: "Scenarios", View: ScenariosTab },
  { label: "Bindings", View: Bindings },
  { label: "Quality", View: Quality },
  { label: "History", View: History },
];

export function SkillPage(): ReactNode {
  const { name = "", tab = "overview" } = useParams();
  const [version] = useParam("version");
  const can = useCan();
  // The newest version is the one that is worked on, and the only one that every skill has.
  const query = useRead("getSkill", {
    ref: `${name}@${version && tab !== "edit" ? version : LATEST}`,
  });
  const skill = query.data;
  const tabs = TABS.filter(({ needs }) => !needs || can(needs));
  const current = tabs.find(({ label }) => label.toLowerCase() === tab);

  return (
    <Page
      title={skill?.name ?? name}
      tags={
        skill && (
          <>
            <Tag>{skill.version.semver}</Tag>
            {skill.status === "archived" && <Status of="archived" />}
            {skill.version.gated && <Status of="gated" />}
          </>
        )
      }
      actions={skill && <SkillActions skill={skill} />}
    >
      <Loaded query={query}>
        {(skill) => (
          <>
            <Tabs
              label="Skill"
              tabs={tabs.map(({ label }) => ({
                label,
                to: `/skills/${skill.name}/${label.toLowerCase()}${version && `?version=${version}`}`,
                isCurrent: label === current?.label,
              }))}
            />
            <VersionNotice skill={skill} />
            {current ? (
              <current.View key={skill.name} skill={skill} />
            ) : (
              <Empty title="There is no such view of a skill, or your token may not use it" />
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function VersionNotice({ skill: { name, version, latest } }: SkillProps): ReactNode {
  if (version.number !== latest) {
    return (
      <Notice tone="accent">
        This is version {version.number} of {latest}.{" "}
        <Link to={`/skills/${name}`}>Go to the newest</Link>
      </Notice>
    );
  }
  if (version.labels.includes(CURRENT)) return null;
  return (
    <Notice tone="warn">
      This version is not selected yet:{" "}
      {version.whyGated ? `it ${version.whyGated}` : "the current label is elsewhere"}.{" "}
      <Link to={`/skills/${name}/versions`}>See the versions</Link>
    </Notice>
  );
}
