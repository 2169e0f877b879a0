import { Radio, Stack, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { useLabelling } from "../scenarios/use-labelling.ts";
import { FormDialog } from "../ui/form.tsx";
import { SkillPicker } from "../ui/skill-picker.tsx";

// No skill's name has a space.
const NONE = "no skill";
const ANOTHER = "another skill";

export interface WrongAnswer {
  message: string;
  /** The skill that should not have loaded. */
  wrong: string;
  /** The other skills that scored, best first. */
  candidates: string[];
}

export function RightSkillDialog({
  answer: { message, wrong, candidates },
  onClose,
}: {
  answer: WrongAnswer;
  onClose: () => void;
}): ReactNode {
  const [choice, setChoice] = useState(NONE);
  const [another, setAnother] = useState("");
  const { save, isPending } = useLabelling(onClose);
  const right = choice === ANOTHER ? another : choice;

  return (
    <FormDialog
      title="Which skill was right?"
      action="Save"
      isReady={right !== wrong}
      write={{ isPending, error: null }}
      onClose={onClose}
      onSubmit={() => save(message, { [wrong]: false, ...(right !== NONE && { [right]: true }) })}
    >
      <Text lineClamp={3}>“{message}”</Text>
      <Radio.Group
        label={`It should not select ${wrong}. It should select:`}
        value={choice}
        onChange={setChoice}
      >
        <Stack gap="xs" mt="xs">
          <Radio value={NONE} label="No skill, or I do not know" data-autofocus />
          {candidates.map((name) => (
            <Radio key={name} value={name} label={name} />
          ))}
          <Radio value={ANOTHER} label="Another skill" />
        </Stack>
      </Radio.Group>
      {choice === ANOTHER && (
        <SkillPicker label="The right skill" required value={another} onChange={setAnother} />
      )}
    </FormDialog>
  );
}
