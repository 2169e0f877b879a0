import { Button, Group, Stack, TextInput } from "@mantine/core";
import { deriveName } from "@skillplane/contracts";
import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router";
import { useCan, useWrite } from "../api/hooks.ts";
import { Card } from "../ui/card.tsx";
import { Facts } from "../ui/facts.tsx";
import { counted } from "../ui/format.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Failure } from "../ui/states.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { useParam } from "../ui/use-param.ts";
import { changesOf, type Draft, EMPTY_DRAFT, linesOf } from "./draft.ts";
import { DraftImpact } from "./draft-impact.tsx";
import { DraftPreview } from "./draft-preview.tsx";
import {
  ContentFields,
  type FieldsProps,
  IdentityFields,
  ToolFields,
  TriggerFields,
} from "./fields.tsx";
import { LeaveGuard, SAVED } from "./leave-guard.tsx";

const STEPS = [
  { label: "Identity", Fields: Identity },
  { label: "Content", Fields: ContentFields },
  { label: "Tools and dependencies", Fields: ToolFields },
  { label: "Triggers", Fields: TriggerFields },
  { label: "Review", Fields: Review },
] as const;

export function Wizard(): ReactNode {
  const navigate = useNavigate();
  const [draft, setDraft] = useState(EMPTY_DRAFT);
  const [chosen, choose] = useParam("step");
  const step = STEPS[Number(chosen) - 1] ?? STEPS[0];
  const number = STEPS.indexOf(step) + 1;
  const create = useWrite("createSkill", {
    inline: true,
    done: ({ ref }) => `Created ${ref}.`,
    onSuccess: ({ name }) => navigate(`/skills/${name}`, { state: SAVED }),
  });
  const { name, summary, content } = draft;

  if (!useCan()("createSkill")) {
    return (
      <Page title="New skill">
        <Empty title="Your token may not create skills" />
      </Page>
    );
  }
  return (
    <Page title="New skill">
      {draft !== EMPTY_DRAFT && <LeaveGuard />}
      <Tabs
        label="Steps"
        tabs={STEPS.map(({ label }, index) => ({
          label: `${index + 1}. ${label}`,
          to: `?step=${index + 1}`,
          isCurrent: label === step.label,
        }))}
      />
      <div className="columns">
        <Stack>
          <Card title={step.label}>
            <step.Fields draft={draft} onChange={setDraft} />
          </Card>
          <Failure error={create.error} />
          <Group justify="end" gap="xs">
            {number > 1 && (
              <Button variant="default" onClick={() => choose(String(number - 1))}>
                Back
              </Button>
            )}
            {number < STEPS.length ? (
              <Button onClick={() => choose(String(number + 1))}>Next</Button>
            ) : (
              <Button
                disabled={!isComplete(draft)}
                loading={create.isPending}
                onClick={() =>
                  create.mutate({ ...changesOf(EMPTY_DRAFT, draft), name, summary, content })
                }
              >
                Create skill
              </Button>
            )}
          </Group>
        </Stack>
        <DraftPreview base={EMPTY_DRAFT} draft={draft} />
      </div>
    </Page>
  );
}

function isComplete({ name, summary }: Draft): boolean {
  return deriveName(name) !== "" && summary.trim() !== "";
}

function Identity({ draft, onChange }: FieldsProps): ReactNode {
  const name = deriveName(draft.name);
  return (
    <Stack gap="sm">
      <TextInput
        label="Name"
        description={name ? `It will be ${name}, for good.` : "It cannot be changed later."}
        required
        value={draft.name}
        onChange={({ target }) => onChange({ ...draft, name: target.value })}
      />
      <IdentityFields draft={draft} onChange={onChange} />
    </Stack>
  );
}

function Review({ draft }: FieldsProps): ReactNode {
  if (!isComplete(draft))
    return <Empty title="It needs a name and a summary">Both are in the first step.</Empty>;
  return (
    <Stack>
      <Facts
        of={{
          Name: deriveName(draft.name),
          Summary: draft.summary,
          Category: draft.category,
          Tags: draft.tags.join(", "),
          Instructions: counted(draft.content.length, "character"),
          Tools: [...draft.requiredTools, ...draft.optionalTools, ...draft.allowedTools].join(", "),
          "Depends on": draft.dependsOn.join(", "),
          Triggers: `${counted(linesOf(draft.examples).length, "example")}, ${counted(linesOf(draft.counterExamples).length, "counter-example")}`,
        }}
      />
      <DraftImpact base={EMPTY_DRAFT} draft={draft} />
    </Stack>
  );
}
