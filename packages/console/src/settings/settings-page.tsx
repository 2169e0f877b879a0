import type { ReactNode } from "react";
import { useParams } from "react-router";
import { useCan } from "../api/hooks.ts";
import { Page } from "../ui/page.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { PolicySettings } from "./policy-settings.tsx";
import { Tokens } from "./tokens.tsx";

export function SettingsPage(): ReactNode {
  const { tab = "tokens" } = useParams();
  const hasTokens = useCan()("listTokens");
  const showsTokens = hasTokens && tab === "tokens";
  return (
    <Page title="Settings">
      {hasTokens && (
        <Tabs
          label="Settings"
          tabs={[
            { label: "Tokens", to: "/settings/tokens", isCurrent: showsTokens },
            { label: "Policy", to: "/settings/policy", isCurrent: !showsTokens },
          ]}
        />
      )}
      {showsTokens ? <Tokens /> : <PolicySettings />}
    </Page>
  );
}
