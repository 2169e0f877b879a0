import { Button, FileButton, Group, NativeSelect, Text, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { isFromReport, type Scenario, textOfScenario } from "@skillplane/contracts";
import { X } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useCan, useRead, useWrite } from "../api/hooks.ts";
import { Card } from "../ui/card.tsx";
import { CloseDialog } from "../ui/dialog-button.tsx";
import { toBase64 } from "../ui/files.ts";
import { Form } from "../ui/form.tsx";
import { counted } from "../ui/format.tsx";
import { IconButton } from "../ui/icon-button.tsx";
import { Notices } from "../ui/notice.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Tag } from "../ui/tag.tsx";
import { VirtualList } from "../ui/virtual-list.tsx";
import { WriteDialog } from "../ui/write.tsx";
import { expectationOf } from "./describe.ts";

export function ScenarioList({ name }: { name: string }): ReactNode {
  const mayChange = useCan()("addScenarios");
  const query = useRead("listScenarios", { name });
  const [removing, setRemoving] = useState<Scenario>();

  return (
    <Card title="Scenarios" flush aside={mayChange && <ImportScenarios name={name} />}>
      {mayChange && <AddScenario name={name} />}
      <Loaded query={query}>
        {({ scenarios, problems }) => (
          <>
            <Notices of={problems} />
            {scenarios.length === 0 && (
              <Empty title="No scenarios yet">
                A scenario is a message that should, or should not, select this skill. Every change
                is checked against them.
              </Empty>
            )}
            <VirtualList label="Scenarios" items={scenarios} rowHeight={48} maxHeight="36rem">
              {(scenario) => (
                <>
                  <Text flex={1} lineClamp={2} title={textOfScenario(scenario)}>
                    {textOfScenario(scenario)}
                  </Text>
                  {scenario.modelLabelled && <Tag>model-labelled</Tag>}
                  {isFromReport(scenario) && <Tag>reported</Tag>}
                  <Tag
                    tone={
                      scenario.kind === "selection" && scenario.shouldSelect ? "accent" : "plain"
                    }
                  >
                    {expectationOf(scenario)}
                  </Tag>
                  {mayChange && (
                    <IconButton
                      label="Remove scenario"
                      icon={X}
                      onClick={() => setRemoving(scenario)}
                    />
                  )}
                </>
              )}
            </VirtualList>
          </>
        )}
      </Loaded>
      {removing && (
        <CloseDialog value={() => setRemoving(undefined)}>
          <RemoveDialog scenario={removing} />
        </CloseDialog>
      )}
    </Card>
  );
}

function RemoveDialog({ scenario }: { scenario: Scenario }): ReactNode {
  return (
    <WriteDialog
      title="Remove this scenario?"
      action="Remove"
      isDangerous
      operation="removeScenario"
      input={{ name: scenario.skill, id: scenario.id }}
      done={() => "Removed the scenario."}
    >
      <Text lineClamp={6}>“{textOfScenario(scenario)}”</Text>
      <Text c="dimmed">
        Changes will no longer be checked against it.
        {isFromReport(scenario) && " It came from a report, so its message is erased for good."}
      </Text>
    </WriteDialog>
  );
}

const EXPECTATIONS = ["should select", "should not select"] as const;

function AddScenario({ name }: { name: string }): ReactNode {
  const [message, setMessage] = useInputState("");
  const [expectation, setExpectation] = useInputState<string>(EXPECTATIONS[0]);
  const add = useWrite("addScenarios", { onSuccess: () => setMessage("") });
  const shouldSelect = expectation === EXPECTATIONS[0];

  return (
    <Form
      onSubmit={() =>
        add.mutate({ name, scenarios: [{ kind: "selection", message, shouldSelect }] })
      }
    >
      <Group gap="xs" px="md" py="sm">
        <TextInput
          aria-label="Message"
          placeholder="A user's message"
          flex="1 1 10rem"
          required
          value={message}
          onChange={setMessage}
        />
        <NativeSelect
          aria-label="Expectation"
          data={EXPECTATIONS}
          value={expectation}
          onChange={setExpectation}
        />
        <Button type="submit" variant="default" loading={add.isPending}>
          Add
        </Button>
      </Group>
    </Form>
  );
}

function ImportScenarios({ name }: { name: string }): ReactNode {
  const reset = useRef<() => void>(null);
  const write = useWrite("importScenarios", {
    done: ({ added }) => `Added ${counted(added, "scenario")}.`,
  });

  async function upload(file: File | null): Promise<void> {
    if (file) write.mutate({ name, fileName: file.name, data: await toBase64(file) });
    reset.current?.();
  }

  return (
    <FileButton
      accept=".json,.jsonl,.ndjson,.yaml,.yml,.csv,.tsv"
      resetRef={reset}
      onChange={upload}
    >
      {(props) => (
        <Button variant="default" loading={write.isPending} {...props}>
          Import a file
        </Button>
      )}
    </FileButton>
  );
}
