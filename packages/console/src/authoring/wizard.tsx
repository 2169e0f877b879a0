import { Button, Group, Stack, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { Link, useNavigate } from "react-router";
import { useCan, useWrite } from "../api/hooks.ts";
import { Card } from "../ui/card.tsx";
import { Facts } from "../ui/facts.tsx";
import { counted } from "../ui/format.tsx";
import { LeaveGuard, SAVED } from "../ui/leave-guard.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Failure } from "../ui/states.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { useParam } from "../ui/use-param.ts";
import { changesOf, EMPTY_DRAFT, linesOf, summaryProblem } from "./draft.ts";
import { DraftImpact } from "./draft-impact.tsx";
import { DraftPreview, NoPreview } from "./draft-preview.tsx";
import {
  ContentFields,
  type FieldsProps,
  IdentityFields,
  ToolFields,
  TriggerFields,
} from "./fields.tsx";
import { type NameCheck, useNameCheck } from "./name-check.ts";

interface StepProps extends FieldsProps {
  check: NameCheck;
}

const STEPS = [
  { label: "Identity", Fields: Identity },
  { label: "Content", Fields: ContentFields },
  { label: "Tools and dependencies", Fields: ToolFields },
  { label: "Triggers", Fields: TriggerFields },
  { label: "Review", Fields: Review },
] as const;

/** The fields come before the Next button, where the focus would otherwise stay. */
function focusFirstField(step: HTMLElement | null): void {
  step?.querySelector<HTMLElement>("input:not([type=radio]), textarea")?.focus();
}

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
  const checked = useNameCheck(name);
  // Once it is sent, the skill that has the name may be this one.
  const isSent = create.isPending || create.isSuccess;
  const check = isSent ? { name: checked.name, isFree: true } : checked;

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
          <div key={number} ref={focusFirstField}>
            <Card title={step.label}>
              <step.Fields draft={draft} onChange={setDraft} check={check} />
            </Card>
          </div>
          <Failure error={create.error} />
          <Group justify="end" gap="xs">
            {number > 1 && (
              <Button variant="default" onClick={() => choose(String(number - 1))}>
                Back
              </Button>
            )}
            {number < STEPS.length ? (
              <Button
                disabled={number === 1 && check.problem !== undefined}
                onClick={() => choose(String(number + 1))}
              >
                Next
              </Button>
            ) : (
              <Button
                disabled={obstacleOf({ draft, check }) !== undefined}
                loading={isSent}
                onClick={() =>
                  create.mutate({ ...changesOf(undefined, draft), name, summary, content })
                }
              >
                Create skill
              </Button>
            )}
          </Group>
        </Stack>
        {/* Under a name that is in use, the server would try the draft as an edit of that skill. */}
        {check.isFree ? <DraftPreview draft={draft} /> : <NoPreview />}
      </div>
    </Page>
  );
}

function obstacleOf({ draft, check }: Omit<StepProps, "onChange">): string | undefined {
  if (check.problem) return check.problem;
  if (check.name === "" || draft.summary.trim() === "") return "It needs a name and a summary.";
  return summaryProblem(undefined, draft);
}

function Identity({ draft, onChange, check: { name, problem } }: StepProps): ReactNode {
  return (
    <Stack gap="sm">
      <TextInput
        label="Name"
        description={
          name && !problem ? `It will be ${name}, for good.` : "It cannot be changed later."
        }
        error={problem}
        required
        value={draft.name}
        onChange={({ target }) => onChange({ ...draft, name: target.value })}
      />
      <IdentityFields draft={draft} onChange={onChange} />
    </Stack>
  );
}

function Review({ draft, check }: StepProps): ReactNode {
  const obstacle = obstacleOf({ draft, check });
  if (obstacle) {
    return (
      <Empty title={obstacle}>
        <Link to="?step=1">Go to the first step</Link>
      </Empty>
    );
  }
  return (
    <Stack>
      <Facts
        of={{
          Name: check.name,
          Summary: draft.summary,
          Category: draft.category,
          Tags: draft.tags.join(", "),
          Instructions: counted(draft.content.length, "character"),
          Tools: [...draft.requiredTools, ...draft.optionalTools, ...draft.allowedTools].join(", "),
          "Depends on": draft.dependsOn.join(", "),
          Triggers: `${counted(linesOf(draft.examples).length, "example")}, ${counted(linesOf(draft.counterExamples).length, "counter-example")}`,
        }}
      />
      {check.isFree && <DraftImpact draft={draft} />}
    </Stack>
  );
}
