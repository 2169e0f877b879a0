import { Text, Textarea } from "@mantine/core";
import { SlidersHorizontal } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router";
import { useWrite } from "../api/hooks.ts";
import { DialogButton } from "../ui/dialog-button.tsx";
import { FormDialog } from "../ui/form.tsx";
import { SkillPicker } from "../ui/skill-picker.tsx";

export function CalibrateButton({ name = "" }: { name?: string }): ReactNode {
  return (
    <DialogButton
      variant="filled"
      leftSection={<SlidersHorizontal />}
      dialog={(close) => <CalibrateDialog suggested={name} onClose={close} />}
    >
      Calibrate
    </DialogButton>
  );
}

function CalibrateDialog({
  suggested,
  onClose,
}: {
  suggested: string;
  onClose: () => void;
}): ReactNode {
  const navigate = useNavigate();
  const [name, setName] = useState(suggested);
  const [notes, setNotes] = useState("");
  const options = {
    inline: true,
    onSuccess: ({ id }: { id: string }) => navigate(`/calibration/${id}`),
  };
  const one = useWrite("calibrate", options);
  const all = useWrite("calibrateAll", options);

  return (
    <FormDialog
      title="Calibrate"
      action="Start job"
      write={name ? one : all}
      onSubmit={() => (name ? one.mutate({ name, notes }) : all.mutate({ notes }))}
      onClose={onClose}
    >
      <Text>
        A job learns from the scenarios that fail, and proposes a change. Nothing changes until you
        apply it.
      </Text>
      <SkillPicker
        label="Skill"
        placeholder="Every skill that has scenarios, together"
        value={name}
        onChange={setName}
      />
      <Textarea
        label="Notes"
        description="What to change in the content. They are used only where a model is configured."
        autosize
        minRows={2}
        value={notes}
        onChange={({ target }) => setNotes(target.value)}
      />
    </FormDialog>
  );
}
