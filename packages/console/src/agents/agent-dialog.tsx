import { TagsInput, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import type { AgentInfo } from "@skillplane/contracts";
import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router";
import { WriteDialog } from "../ui/write.tsx";

export function AgentDialog({ agent }: { agent?: AgentInfo }): ReactNode {
  const navigate = useNavigate();
  const references = (pinned: boolean): string[] =>
    (agent?.skills ?? [])
      .filter((skill) => skill.pinned === pinned)
      .map(({ reference }) => reference);
  const [name, setName] = useInputState(agent?.name ?? "");
  const [description, setDescription] = useInputState(agent?.description ?? "");
  const [bindings, setBindings] = useState(references(false));
  const [pinned, setPinned] = useState(references(true));
  // Keep the first etag, since the page may load a newer version while the form is open.
  const [precondition] = useState(agent ? { etag: agent.etag } : { createOnly: true });

  return (
    <WriteDialog
      title={agent ? `Edit ${agent.name}` : "New agent"}
      action="Save"
      operation="setAgent"
      input={{ agent: name, description, bindings, pinned, ...precondition }}
      onSuccess={({ name }) => navigate(`/agents/${name}`)}
    >
      {!agent && <TextInput label="Name" required data-autofocus value={name} onChange={setName} />}
      <TextInput label="Description" value={description} onChange={setDescription} />
      <TagsInput
        label="Bindings"
        description="Resolved at each use, such as pdf or pdf@^2. Press Enter after each."
        value={bindings}
        onChange={setBindings}
      />
      <TagsInput
        label="Pinned"
        description="Resolved now, and fixed by digest."
        value={pinned}
        onChange={setPinned}
      />
    </WriteDialog>
  );
}
