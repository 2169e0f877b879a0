import type { ReactNode } from "react";
import { useParams } from "react-router";
import { useCan } from "../api/hooks.ts";
import { Page } from "../ui/page.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { PolicySettings } from "./policy-settings.tsx";
import { Privacy } from "./privacy.tsx";
import { Tokens } from "./tokens.tsx";

const TABS = [
  { label: "Tokens", View: Tokens, needs: "listTokens" },
  { label: "Policy", View: PolicySettings, needs: "getPolicy" },
  { label: "Privacy", View: Privacy, needs: "getSessionDefaults" },
] as const;

export function SettingsPage(): ReactNode {
  const { tab } = useParams();
  const can = useCan();
  const tabs = TABS.filter(({ needs }) => can(needs));
  const current = tabs.find(({ label }) => label.toLowerCase() === tab) ?? tabs[0];
  return (
    <Page title="Settings">
      <Tabs
        label="Settings"
        tabs={tabs.map(({ label }) => ({
          label,
          to: `/settings/${label.toLowerCase()}`,
          isCurrent: label === current?.label,
        }))}
      />
      {current && <current.View />}
    </Page>
  );
}
