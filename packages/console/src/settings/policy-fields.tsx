import { NativeSelect, Stack, Switch, TagsInput } from "@mantine/core";
import { MAX_APPROVALS, type Policy, severities } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { labelOf } from "../api/readable-problem.ts";
import { Card } from "../ui/card.tsx";
import { ToolsInput } from "../ui/tools-input.tsx";

const PATTERN_LISTS = {
  allowTools: "Such as Read or Bash(git *), where * stands for any text.",
  denyTools: "A denial wins.",
  allowPermissions: undefined,
  denyPermissions: undefined,
} as const;

const APPROVALS = Array.from({ length: MAX_APPROVALS + 1 }, (_, amount) => ({
  value: String(amount),
  label: amount === 0 ? "None" : String(amount),
}));

interface PolicyFieldsProps {
  policy: Policy;
  onChange: <Field extends keyof Policy>(field: Field, value: Policy[Field]) => void;
}

export function PolicyFields({ policy, onChange }: PolicyFieldsProps): ReactNode {
  function toggle(field: "releaseGate" | "draftExamples" | "textOnly", help: string): ReactNode {
    return (
      <Switch
        label={labelOf(field)}
        description={help}
        checked={policy[field]}
        onChange={({ target }) => onChange(field, target.checked)}
      />
    );
  }

  return (
    <Stack>
      <Card title="Before a new version is selected">
        <Stack>
          {toggle("releaseGate", "A new version is not selected until its impact check passes.")}
          <NativeSelect
            label="Approvals"
            description="How many other members of a skill's team, or admins, must approve a new version."
            data={APPROVALS}
            value={String(policy.approvals)}
            onChange={({ target }) => onChange("approvals", Number(target.value))}
          />
          <TagsInput
            label="Reviewed sources"
            description="Their changes are reviewed in Git, and need no approval here."
            value={policy.reviewedSources}
            onChange={(sources) => onChange("reviewedSources", sources)}
          />
        </Stack>
      </Card>
      <Card title="What every new version must meet">
        <Stack>
          {toggle("textOnly", "Refuse scripts and binaries.")}
          <NativeSelect
            label="Refuse findings"
            data={[
              { value: "", label: "Never" },
              ...severities.map((value) => ({ value, label: `From ${value} up` })),
            ]}
            value={policy.refuseFindings ?? ""}
            onChange={({ target }) =>
              onChange("refuseFindings", severities.find((each) => each === target.value) ?? null)
            }
          />
          {(Object.keys(PATTERN_LISTS) as (keyof typeof PATTERN_LISTS)[]).map((list) => (
            <ToolsInput
              key={list}
              label={labelOf(list)}
              description={PATTERN_LISTS[list]}
              value={policy[list]}
              onChange={(patterns) => onChange(list, patterns)}
            />
          ))}
        </Stack>
      </Card>
      <Card title="New skills">
        {toggle(
          "draftExamples",
          "Send each new skill that has no examples to the server's model, in a job that proposes some.",
        )}
      </Card>
    </Stack>
  );
}
