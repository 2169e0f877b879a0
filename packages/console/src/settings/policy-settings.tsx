import {
  Box,
  Button,
  Fieldset,
  Group,
  NativeSelect,
  Stack,
  Switch,
  TagsInput,
} from "@mantine/core";
import { isProblem, MAX_APPROVALS, type Policy, severities } from "@skillplane/contracts";
import { type ReactNode, useState } from "react";
import { type InputOf, useCan, useRead, useWrite } from "../api/hooks.ts";
import { Card } from "../ui/card.tsx";
import { Form } from "../ui/form.tsx";
import { Failure, Loaded } from "../ui/states.tsx";

const LISTS = {
  allowTools: "Allowed tools",
  denyTools: "Denied tools",
  allowPermissions: "Allowed permissions",
  denyPermissions: "Denied permissions",
  reviewedSources: "Sources reviewed in Git, which need no approval",
} as const;

export function PolicySettings(): ReactNode {
  return (
    <Box maw="44rem">
      <Card title="What every new version must meet">
        <Loaded query={useRead("getPolicy", {})}>{(saved) => <PolicyForm saved={saved} />}</Loaded>
      </Card>
    </Box>
  );
}

function PolicyForm({ saved }: { saved: Policy & { etag: string } }): ReactNode {
  const mayChange = useCan()("setPolicy");
  const [changes, setChanges] = useState<InputOf<"setPolicy">>({});
  const write = useWrite("setPolicy", {
    inline: true,
    done: () => "Saved the policy.",
    onSuccess: () => setChanges({}),
  });
  const policy = { ...saved, ...changes };
  // The etag is that of the policy which the first change was made to.
  const change = (more: Partial<Policy>): void =>
    setChanges({ etag: saved.etag, ...changes, ...more });

  function save(): void {
    // After a conflict, drop the changes, so that the form shows the other edit.
    write.mutate(changes, { onError: (error) => isProblem(error, "stale") && setChanges({}) });
  }

  return (
    <Form onSubmit={save}>
      <Fieldset variant="unstyled" disabled={!mayChange}>
        <Stack>
          <Switch
            label="Release gate"
            description="A new version is not selected until its impact check passes."
            checked={policy.releaseGate}
            onChange={({ target }) => change({ releaseGate: target.checked })}
          />
          <NativeSelect
            label="Approvals"
            description="How many other members of a skill's team must approve a new version."
            data={Array.from({ length: MAX_APPROVALS + 1 }, (_, amount) => String(amount))}
            value={String(policy.approvals)}
            onChange={({ target }) => change({ approvals: Number(target.value) })}
          />
          <Switch
            label="Draft examples"
            description="Send each new skill that has no examples to the server's model, in a job that proposes some."
            checked={policy.draftExamples}
            onChange={({ target }) => change({ draftExamples: target.checked })}
          />
          <Switch
            label="Text only"
            description="Refuse scripts and binaries."
            checked={policy.textOnly}
            onChange={({ target }) => change({ textOnly: target.checked })}
          />
          <NativeSelect
            label="Refuse findings"
            data={[
              { value: "", label: "Never" },
              ...severities.map((value) => ({ value, label: `From ${value} up` })),
            ]}
            value={policy.refuseFindings ?? ""}
            onChange={({ target }) =>
              change({ refuseFindings: severities.find((each) => each === target.value) ?? null })
            }
          />
          {(Object.keys(LISTS) as (keyof typeof LISTS)[]).map((list) => (
            <TagsInput
              key={list}
              label={LISTS[list]}
              description={list === "allowTools" && "* stands for any text. A denial wins."}
              splitChars={[]}
              value={policy[list]}
              onChange={(patterns) => change({ [list]: patterns })}
            />
          ))}
        </Stack>
      </Fieldset>
      <Failure error={write.error} />
      {mayChange && (
        <Group justify="end">
          <Button
            type="submit"
            disabled={JSON.stringify(policy) === JSON.stringify(saved)}
            loading={write.isPending}
          >
            Save
          </Button>
        </Group>
      )}
    </Form>
  );
}
