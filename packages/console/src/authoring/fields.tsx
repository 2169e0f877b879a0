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
import { type ChangeEvent, type ReactNode, useState } from "react";
import { Card } from "../ui/card.tsx";
import { Markdown } from "../ui/markdown.tsx";
import type { Draft } from "./draft.ts";

export interface FieldsProps {
  draft: Draft;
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

export function IdentityFields(props: FieldsProps): ReactNode {
  return (
    <Stack gap="sm">
      <Textarea
        label="Summary"
        description="What the skill does and when to use it. Selection scores this, so use your users' words."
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
          <Markdown text={props.draft.content} />
        </Card>
      )}
    </Stack>
  );
}

export function ToolFields(props: FieldsProps): ReactNode {
  return (
    <Stack gap="sm">
      <TagsInput
        label="Required tools"
        description="A runtime that lacks one does not select the skill. Press Enter after each."
        {...value(props, "requiredTools")}
      />
      <TagsInput label="Optional tools" {...value(props, "optionalTools")} />
      <TagsInput
        label="Allowed tools"
        description="Those that it may use without asking."
        splitChars={[]}
        {...value(props, "allowedTools")}
      />
      <TagsInput
        label="Depends on"
        description="Skills that are selected with it, such as pdf or pdf@^2."
        {...value(props, "dependsOn")}
      />
      <NumberInput
        label="Most tool calls"
        placeholder="No limit"
        w="10rem"
        min={1}
        allowDecimal={false}
        hideControls
        {...value(props, "maxToolCalls")}
      />
    </Stack>
  );
}

export function TriggerFields(props: FieldsProps): ReactNode {
  const { draft, onChange } = props;
  return (
    <Stack gap="sm">
      <Textarea
        label="Example messages"
        description="Messages that should select the skill, one a line."
        autosize
        minRows={3}
        {...text(props, "examples")}
      />
      <Textarea
        label="Counter-examples"
        description="Messages that should not."
        autosize
        minRows={2}
        {...text(props, "counterExamples")}
      />
      <Textarea
        label="Key phrases"
        description="Phrases that point to the skill wherever they occur."
        autosize
        minRows={2}
        {...text(props, "phrases")}
      />
      <NumberInput
        label="Threshold"
        placeholder="1"
        w="10rem"
        min={0}
        hideControls
        {...value(props, "threshold")}
      />
      <Checkbox
        label="Select it only when it is named"
        checked={!draft.implicit}
        onChange={({ target }) => onChange({ ...draft, implicit: !target.checked })}
      />
    </Stack>
  );
}
