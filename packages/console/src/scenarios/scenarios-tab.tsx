import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { useCan } from "../api/hooks.ts";
import type { SkillProps } from "../skill/skill.ts";
import { Reports } from "./reports.tsx";
import { Runs } from "./runs.tsx";
import { ScenarioList } from "./scenario-list.tsx";

export function ScenariosTab({ skill }: SkillProps): ReactNode {
  const can = useCan();
  return (
    <div className="columns even">
      <Stack>
        <ScenarioList name={skill.name} />
        {can("listReports") && <Reports name={skill.name} />}
      </Stack>
      <Runs skill={skill} />
    </div>
  );
}
