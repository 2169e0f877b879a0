import { Checkbox, Text, Textarea } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { SlidersHorizontal } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router";
import { DialogButton } from "../ui/dialog-button.tsx";
import { SkillPicker } from "../ui/skill-picker.tsx";
import { WriteDialog } from "../ui/write.tsx";

export function CalibrateButton({ name = "" }: { name?: string }): ReactNode {
  return (
    <DialogButton
      variant="filled"
      leftSection={<SlidersHorizontal />}
      dialog={<CalibrateDialog suggested={name} />}
    >
      Calibrate
    </DialogButton>
  );
}

function CalibrateDialog({ suggested }: { suggested: string }): ReactNode {
  const navigate = useNavigate();
  const [name, setName] = useState(suggested);
  // Asked for outright: a job for all skills is long, and with a model it costs money.
  const [isForAll, setForAll] = useInputState(false);
  const [notes, setNotes] = useInputState("");

  return (
    <WriteDialog
      title="Calibrate"
      action="Start job"
      isReady={isForAll || name !== ""}
      operation={isForAll ? "calibrateAll" : "calibrate"}
      input={isForAll ? { notes } : { name, notes }}
      onSuccess={({ id }) => navigate(`/calibration/${id}`)}
    >
      <Text>
        A job learns from the scenarios that fail, and proposes a change. Nothing changes until you
        apply it.
      </Text>
      {!isForAll && (
        <SkillPicker
          label="Skill"
          placeholder="Type its name"
          data-autofocus={suggested === "" || undefined}
          value={name}
          onChange={setName}
        />
      )}
      <Checkbox label="All skills, together" checked={isForAll} onChange={setForAll} />
      <Textarea
        label="Notes"
        description="What to change in one skill's content, or to know when drafting examples for all. They are used only where a model is configured."
        autosize
        minRows={2}
        value={notes}
        onChange={setNotes}
      />
    </WriteDialog>
  );
}
