import { TagsInput, TextInput } from "@mantine/core";
import type { AgentInfo } from "@skillplane/contracts";
import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router";
import { useWrite } from "../api/hooks.ts";
import { FormDialog } from "../ui/form.tsx";

export function AgentDialog({
  agent,
  onClose,
}: {
  agent?: AgentInfo;
  onClose: () => void;
}): ReactNode {
  const navigate = useNavigate();
  const references = (pinned: boolean): string[] =>
    (agent?.skills ?? [])
      .filter((skill) => skill.pinned === pinned)
      .map(({ reference }) => reference);
  const [name, setName] = useState(agent?.name ?? "");
  const [description, setDescription] = useState(agent?.description ?? "");
  const [bindings, setBindings] = useState(references(false));
  const [pinned, setPinned] = useState(references(true));
  // Keeps the etag that the form was filled from, since the page may load a newer version while it
  // is open.
  const [precondition] = useState(agent ? { etag: agent.etag } : { createOnly: true });
  const write = useWrite("setAgent", {
    inline: true,
    onSuccess: ({ name }) => {
      onClose();
      void navigate(`/agents/${name}`);
    },
  });

  return (
    <FormDialog
      title={agent ? `Edit ${agent.name}` : "New agent"}
      action="Save"
      write={write}
      onSubmit={() => write.mutate({ agent: name, description, bindings, pinned, ...precondition })}
      onClose={onClose}
    >
      {!agent && (
        <TextInput
          label="Name"
          required
          data-autofocus
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
      )}
      <TextInput
        label="Description"
        value={description}
        onChange={({ target }) => setDescription(target.value)}
      />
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
    </FormDialog>
  );
}
