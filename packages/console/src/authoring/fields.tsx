import {
  Checkbox,
  Group,
  NumberInput,
  SegmentedControl,
  Stack,
  TagsInput,
  Textarea,
  TextInput,
} from "@mantine/core";
import {
  type AuthoredField,
  fieldsIn,
  frontmatterFields,
  isSummaryCut,
  triggerFields,
} from "@skillplane/contracts";
import { type ChangeEvent, type ReactNode, useMemo, useState } from "react";
import { linksToFiles } from "../skill/file-links.ts";
import { Card } from "../ui/card.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { ToolsInput } from "../ui/tools-input.tsx";
import { type Draft, type DraftProps, type FieldName, summaryProblem } from "./draft.ts";

export interface FieldsProps extends DraftProps {
  onChange: (draft: Draft) => void;
}

type FieldOf<Value> = { [Key in keyof Draft]: Draft[Key] extends Value ? Key : never }[keyof Draft];

function text(
  { draft, onChange }: FieldsProps,
  field: FieldOf<string>,
): {
  value: string;
  onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => void;
} {
  return {
    value: draft[field],
    onChange: ({ target }) => onChange({ ...draft, [field]: target.value }),
  };
}

function value<Key extends keyof Draft>(
  { draft, onChange }: FieldsProps,
  field: Key,
): { value: Draft[Key]; onChange: (value: Draft[Key]) => void } {
  return { value: draft[field], onChange: (value) => onChange({ ...draft, [field]: value }) };
}

const SUMMARY_HELP =
  "What the skill does and when to use it. Selection scores this, so use your users' words.";
const CUT_HELP =
  "The description in SKILL.md goes on past this. The rest is kept, unless you rewrite the last few words.";

export function IdentityFields(props: FieldsProps): ReactNode {
  const { base, draft } = props;
  return (
    <Stack gap="sm">
      <Textarea
        label="Summary"
        description={base && isSummaryCut(base) ? `${SUMMARY_HELP} ${CUT_HELP}` : SUMMARY_HELP}
        error={summaryProblem(base, draft)}
        required
        autosize
        minRows={3}
        {...text(props, "summary")}
      />
      <Textarea
        label="Description"
        placeholder="The summary, unless people need other words"
        autosize
        {...text(props, "description")}
      />
      <Group grow align="start">
        <TextInput label="Category" {...text(props, "category")} />
        <TextInput label="Owner" {...text(props, "owner")} />
      </Group>
      <TagsInput label="Tags" {...value(props, "tags")} />
    </Stack>
  );
}

export function ContentFields(props: FieldsProps): ReactNode {
  const { base, draft } = props;
  const resolve = useMemo(() => base && linksToFiles(base), [base]);
  const [view, setView] = useState("Write");
  return (
    <Stack gap="sm">
      <SegmentedControl
        aria-label="View"
        size="xs"
        w="fit-content"
        data={["Write", "Preview"]}
        value={view}
        onChange={setView}
      />
      {view === "Write" ? (
        <Textarea
          label="Instructions"
          description="Markdown, which the model reads when the skill is selected."
          className="monospace"
          autosize
          minRows={12}
          maxRows={28}
          spellCheck={false}
          {...text(props, "content")}
        />
      ) : (
        <Card>
          <Markdown text={draft.content} resolve={resolve} linksOpenTab />
        </Card>
      )}
    </Stack>
  );
}

/** The input for one field of the tables in the contracts. */
function Field({
  name,
  field,
  ...props
}: FieldsProps & { name: FieldName; field: AuthoredField }): ReactNode {
  const { kind, label, help: description, placeholder } = field;
  const shown = { label, description, placeholder };
  switch (kind) {
    case "tools":
      return <ToolsInput {...shown} {...value(props, name as FieldOf<string[]>)} />;
    case "words":
      return <TagsInput {...shown} {...value(props, name as FieldOf<string[]>)} />;
    case "lines":
    case "terms":
      return <Textarea {...shown} autosize minRows={2} {...text(props, name as FieldOf<string>)} />;
    case "count":
    case "number":
      return (
        <NumberInput
          {...shown}
          w="10rem"
          min={kind === "count" ? 1 : 0}
          allowDecimal={kind === "number"}
          hideControls
          {...value(props, name as FieldOf<number | string>)}
        />
      );
  }
}

export function ToolFields(props: FieldsProps): ReactNode {
  return (
    <Stack gap="sm">
      {fieldsIn(frontmatterFields).map(([name, field]) => (
        <Field key={name} name={name} field={field} {...props} />
      ))}
    </Stack>
  );
}

export function TriggerFields(props: FieldsProps): ReactNode {
  const { draft, onChange } = props;
  return (
    <Stack gap="sm">
      {fieldsIn(triggerFields).map(([name, field]) => (
        <Field key={name} name={name} field={field} {...props} />
      ))}
      <Checkbox
        label="Select it only when it is named"
        checked={!draft.implicit}
        onChange={({ target }) => onChange({ ...draft, implicit: !target.checked })}
      />
    </Stack>
  );
}
