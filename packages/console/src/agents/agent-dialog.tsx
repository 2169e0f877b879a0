import { TagsInput, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import type { AgentInfo } from "@skillplane/contracts";
import { type ReactNode, use, useState } from "react";
import { useNavigate } from "react-router";
import { Conflicts } from "../merging/conflicts.tsx";
import { type Newest, useMergedWrite } from "../merging/use-merged-write.ts";
import { CloseDialog } from "../ui/dialog-button.tsx";
import { FormDialog } from "../ui/form.tsx";
import { Notice } from "../ui/notice.tsx";
import { WriteDialog } from "../ui/write.tsx";
import { type AgentForm, formOf, mergeForms } from "./agent-form.ts";

export function NewAgentDialog(): ReactNode {
  const navigate = useNavigate();
  const [name, setName] = useInputState("");
  const [form, setForm] = useState<AgentForm>({ description: "", bindings: [], pinned: [] });
  return (
    <WriteDialog
      title="New agent"
      action="Save"
      operation="setAgent"
      input={{ agent: name, ...form, createOnly: true }}
      onSuccess={({ name }) => navigate(`/agents/${name}`)}
    >
      <TextInput label="Name" required data-autofocus value={name} onChange={setName} />
      <AgentFields form={form} onChange={setForm} />
    </WriteDialog>
  );
}

export function EditAgentDialog({ newest }: { newest: Newest<AgentInfo> }): ReactNode {
  const navigate = useNavigate();
  const close = use(CloseDialog);
  const [base] = useState(newest.data);
  const [form, setForm] = useState(formOf(base));
  const write = useMergedWrite("setAgent", {
    newest,
    combine: (merge, saved) =>
      mergeForms(merge, { base: formOf(base), mine: form, theirs: formOf(saved) }),
    inputOf: (merged) => ({ agent: base.name, ...merged }),
    done: ({ ref }) => `Saved ${ref}.`,
    onSuccess: ({ name }) => {
      close();
      void navigate(`/agents/${name}`);
    },
  });
  const { saved, merge } = write;

  return (
    <FormDialog
      title={`Edit ${base.ref}`}
      action="Save"
      isReady={merge.isResolved}
      write={write}
      onSubmit={write.save}
    >
      <AgentFields form={form} onChange={setForm} />
      {saved.etag !== base.etag && (
        <Notice tone="accent">
          {saved.author} saved version {saved.number} while you were editing. Your changes are
          merged with theirs.
        </Notice>
      )}
      <Conflicts merge={merge} choose={write.choose} />
    </FormDialog>
  );
}

interface AgentFieldsProps {
  form: AgentForm;
  onChange: (form: AgentForm) => void;
}

function AgentFields({ form, onChange }: AgentFieldsProps): ReactNode {
  return (
    <>
      <TextInput
        label="Description"
        data-autofocus
        value={form.description}
        onChange={({ target }) => onChange({ ...form, description: target.value })}
      />
      <TagsInput
        label="Bindings"
        description="Resolved at each use, such as pdf or pdf@^2. Press Enter after each."
        value={form.bindings}
        onChange={(bindings) => onChange({ ...form, bindings })}
      />
      <TagsInput
        label="Pinned"
        description="Resolved now, and fixed by digest."
        value={form.pinned}
        onChange={(pinned) => onChange({ ...form, pinned })}
      />
    </>
  );
}
