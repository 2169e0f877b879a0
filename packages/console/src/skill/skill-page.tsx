import { LATEST } from "@skillplane/contracts";
import type { ComponentType, ReactNode } from "react";
import { useParams } from "react-router";
import { type OperationName, useCan, useRead } from "../api/hooks.ts";
import { Editor } from "../authoring/editor.tsx";
import { Quality } from "../executions/quality.tsx";
import { ScenariosTab } from "../scenarios/scenarios-tab.tsx";
import { Ownership } from "../skills/ownership.tsx";
import { Page } from "../ui/page.tsx";
import { dataToShow, Empty, Loaded } from "../ui/states.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { Status, Tag } from "../ui/tag.tsx";
import { useParam } from "../ui/use-param.ts";
import { PurgeReport } from "../versions/purge.tsx";
import { VersionsTab } from "../versions/versions-tab.tsx";
import { SkillActions } from "./actions.tsx";
import { Bindings } from "./bindings.tsx";
import { Content } from "./content.tsx";
import { Contract } from "./contract.tsx";
import { Files } from "./files.tsx";
import { History } from "./history.tsx";
import { Overview } from "./overview.tsx";
import { RenderPreview } from "./render-preview.tsx";
import type { ViewProps } from "./skill.ts";
import { VersionNotice } from "./version-notice.tsx";

const TABS: { label: string; View: ComponentType<ViewProps>; needs?: OperationName }[] = [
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
  const skill = dataToShow(query);
  const tabs = TABS.filter(({ needs }) => !needs || can(needs));
  const current = tabs.find(({ label }) => label.toLowerCase() === tab);
  // A purge takes every view off the screen but the editor, which may hold unsaved text.
  const viewed = current?.View === Editor ? query.data : skill;

  return (
    <Page
      title={skill?.name ?? name}
      tags={
        skill && (
          <>
            <Tag>{skill.version.semver}</Tag>
            {skill.status === "archived" && <Status of="archived" />}
            {skill.version.gated && <Status of="gated" />}
            <Ownership of={skill} />
          </>
        )
      }
      actions={skill && <SkillActions skill={skill} />}
    >
      <PurgeReport />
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
            {!current && (
              <Empty title="There is no such view of a skill, or your token may not use it" />
            )}
          </>
        )}
      </Loaded>
      {current && viewed && <current.View key={viewed.name} skill={viewed} isPurged={!skill} />}
    </Page>
  );
}
