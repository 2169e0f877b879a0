import { Autocomplete, NativeSelect, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import {
  type BindingTarget,
  CURRENT,
  deriveName,
  isBareName,
  type SkillUses,
} from "@skillplane/contracts";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { type OutputOf, useCan, useRead } from "../api/hooks.ts";
import { Card } from "../ui/card.tsx";
import { DataTable } from "../ui/data-table.tsx";
import { DialogButton } from "../ui/dialog-button.tsx";
import { SkillLink } from "../ui/links.tsx";
import { Notice } from "../ui/notice.tsx";
import { nameIn, Reference } from "../ui/reference.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { ConfirmButton, WriteDialog } from "../ui/write.tsx";
import type { SkillProps } from "./skill.ts";

const KINDS = { agent: "Agent", workflow_node: "Workflow node", standalone: "Standalone" };

export function describeTarget(target: BindingTarget): ReactNode {
  if (target.kind === "agent") return <Link to={`/agents/${target.agent}`}>{target.agent}</Link>;
  return target.kind === "standalone" ? "Used on its own" : `${target.workflow} / ${target.node}`;
}

function describeUnbinding(target: BindingTarget, reference = ""): ReactNode {
  if (target.kind === "standalone") return "It is no longer marked as used on its own.";
  if (target.kind === "workflow_node") {
    return `It is no longer marked as used by ${target.workflow} / ${target.node}.`;
  }
  return (
    <>
      {target.agent} gets a new version without <Reference to={reference} />, and no longer selects
      it.
    </>
  );
}

function bindingsOf(uses: SkillUses): { target: BindingTarget; reference?: string }[] {
  return [
    ...uses.agents.map(({ agent, reference }) => ({
      target: { kind: "agent", agent: nameIn(agent) } as const,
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
            aside={mayBind && <DialogButton dialog={<BindDialog {...uses} />}>Bind</DialogButton>}
          >
            <DataTable
              label="Bindings"
              rows={bindingsOf(uses)}
              keyOf={({ target }) => JSON.stringify(target)}
              columns={{
                Kind: ({ target }) => KINDS[target.kind],
                To: ({ target }) => describeTarget(target),
                As: ({ reference }) => reference && <Reference to={reference} />,
              }}
              actions={({ target, reference }) =>
                mayBind && (
                  <ConfirmButton
                    variant="subtle"
                    question={`Unbind ${name}?`}
                    consequence={describeUnbinding(target, reference)}
                    done={() => `Unbound ${name}.`}
                    operation="unbindSkill"
                    input={{ name, from: target, etag: uses.etag }}
                  >
                    Unbind
                  </ConfirmButton>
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

function BindDialog({ name, etag, agents: holders }: OutputOf<"getSkillUses">): ReactNode {
  const [kind, setKind] = useState<BindingTarget["kind"]>("agent");
  const [agent, setAgent] = useState("");
  const [range, setRange] = useInputState("");
  const [workflow, setWorkflow] = useInputState("");
  const [node, setNode] = useInputState("");
  const agents = useRead("listAgents", { limit: 500 }).data?.agents ?? [];

  const held = holders.find((holder) => nameIn(holder.agent) === deriveName(agent))?.reference;
  // A bare name would leave the agent's range or pin as it is.
  const version = range.trim() || (held && !isBareName(held) ? CURRENT : "");
  const ref = kind === "agent" && version ? `${name}@${version}` : name;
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
      done={() => `Bound ${ref}.`}
    >
      <NativeSelect
        label="To"
        data-autofocus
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
          {held && held !== ref && (
            <Notice tone="warn">
              This replaces <Reference to={held} />, which {agent} has now.
            </Notice>
          )}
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
