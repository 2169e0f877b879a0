import { Autocomplete, NativeSelect, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import type { BindingTarget, SkillUses } from "@skillplane/contracts";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { useCan, useRead } from "../api/hooks.ts";
import { Card } from "../ui/card.tsx";
import { DataTable } from "../ui/data-table.tsx";
import { DialogButton } from "../ui/dialog-button.tsx";
import { SkillLink } from "../ui/links.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { WriteButton, WriteDialog } from "../ui/write.tsx";
import type { SkillProps } from "./skill.ts";

const KINDS = { agent: "Agent", workflow_node: "Workflow node", standalone: "Standalone" };

export function describeTarget(target: BindingTarget): ReactNode {
  if (target.kind === "agent") return <Link to={`/agents/${target.agent}`}>{target.agent}</Link>;
  return target.kind === "standalone" ? "Used on its own" : `${target.workflow} / ${target.node}`;
}

function bindingsOf(uses: SkillUses): { target: BindingTarget; reference?: string }[] {
  return [
    ...uses.agents.map(({ agent, reference }) => ({
      target: { kind: "agent", agent: agent.replace(/@.*/, "") } as const,
      reference,
    })),
    ...uses.workflowNodes.map((node) => ({ target: { kind: "workflow_node", ...node } as const })),
    ...(uses.standalone ? [{ target: { kind: "standalone" } as const }] : []),
  ];
}

export function Bindings({ skill: { name } }: SkillProps): ReactNode {
  const mayBind = useCan()("bindSkill");

  return (
    <Loaded query={useRead("getSkillUses", { name })}>
      {(uses) => (
        <div className="columns">
          <Card
            title="Bindings"
            flush
            aside={
              mayBind && (
                <DialogButton dialog={<BindDialog name={name} etag={uses.etag} />}>
                  Bind
                </DialogButton>
              )
            }
          >
            <DataTable
              label="Bindings"
              rows={bindingsOf(uses)}
              keyOf={({ target }) => JSON.stringify(target)}
              columns={{
                Kind: ({ target }) => KINDS[target.kind],
                To: ({ target }) => describeTarget(target),
                As: ({ reference }) => <code>{reference}</code>,
              }}
              actions={({ target }) =>
                mayBind && (
                  <WriteButton
                    variant="subtle"
                    operation="unbindSkill"
                    input={{ name, from: target, etag: uses.etag }}
                  >
                    Unbind
                  </WriteButton>
                )
              }
              empty={
                <Empty title="Not bound">
                  An agent selects only among the skills that are bound to it.
                </Empty>
              }
            />
          </Card>
          <Card title="Skills that depend on it" flush>
            <div className="rows">
              {uses.dependents.map((other) => (
                <div key={other}>
                  <SkillLink to={other} />
                </div>
              ))}
            </div>
            {uses.dependents.length === 0 && <Empty title="None" />}
          </Card>
        </div>
      )}
    </Loaded>
  );
}

function BindDialog({ name, etag }: { name: string; etag: string }): ReactNode {
  const [kind, setKind] = useState<BindingTarget["kind"]>("agent");
  const [agent, setAgent] = useState("");
  const [range, setRange] = useInputState("");
  const [workflow, setWorkflow] = useInputState("");
  const [node, setNode] = useInputState("");
  const agents = useRead("listAgents", { limit: 500 }).data?.agents ?? [];

  const ref = kind === "agent" && range ? `${name}@${range}` : name;
  const targets = {
    agent: { kind: "agent", agent },
    workflow_node: { kind: "workflow_node", workflow, node },
    standalone: { kind: "standalone" },
  } as const;

  return (
    <WriteDialog
      title={`Bind ${name}`}
      action="Bind"
      operation="bindSkill"
      input={{ ref, to: targets[kind], etag }}
    >
      <NativeSelect
        label="To"
        data={Object.entries(KINDS).map(([value, label]) => ({ value, label }))}
        value={kind}
        onChange={({ target }) => setKind(target.value as typeof kind)}
      />
      {kind === "agent" && (
        <>
          <Autocomplete
            label="Agent"
            required
            data={agents.map(({ name }) => name)}
            value={agent}
            onChange={setAgent}
          />
          <TextInput
            label="Version"
            description="A range or a label, such as ^2. Empty follows current."
            value={range}
            onChange={setRange}
          />
        </>
      )}
      {kind === "workflow_node" && (
        <>
          <TextInput label="Workflow" required value={workflow} onChange={setWorkflow} />
          <TextInput label="Node" required value={node} onChange={setNode} />
        </>
      )}
    </WriteDialog>
  );
}
