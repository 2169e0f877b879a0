import { Box, Switch, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { useCan, useRead, useWrite } from "../api/hooks.ts";
import { Card } from "../ui/card.tsx";
import { CloseDialog } from "../ui/dialog-button.tsx";
import { Loaded } from "../ui/states.tsx";
import { WriteDialog } from "../ui/write.tsx";

export function Privacy(): ReactNode {
  return (
    <Box maw="44rem">
      <Card title="What sessions record">
        <Loaded query={useRead("getSessionDefaults", {})}>
          {(defaults) => <KeepMessages {...defaults} />}
        </Loaded>
      </Card>
    </Box>
  );
}

function KeepMessages({ keepMessages, etag }: { keepMessages: boolean; etag: string }): ReactNode {
  const [isConfirming, setConfirming] = useState(false);
  const turnOn = useWrite("setSessionDefaults", { done: () => "Messages are kept from now on." });
  return (
    <>
      <Switch
        label="Keep messages"
        description="A selection's record then holds the user's message and the words that matched. With them it can say why a skill was chosen, be replayed, and show a likely miss. They expire with the session."
        disabled={!useCan()("setSessionDefaults")}
        checked={keepMessages}
        onChange={() =>
          keepMessages ? setConfirming(true) : turnOn.mutate({ keepMessages: true, etag })
        }
      />
      {isConfirming && (
        <CloseDialog value={() => setConfirming(false)}>
          <WriteDialog
            title="Stop keeping messages?"
            action="Stop and erase"
            isDangerous
            operation="setSessionDefaults"
            input={{ keepMessages: false, etag }}
            done={() => "Erased the kept messages."}
          >
            <Text>
              This erases every message that was kept, and the likely misses that wait for review.
              It cannot be undone.
            </Text>
          </WriteDialog>
        </CloseDialog>
      )}
    </>
  );
}
