import { Box, Text, useComputedColorScheme, useMantineColorScheme } from "@mantine/core";
import { LogOut, Moon, Sun } from "lucide-react";
import { type ReactNode, useState } from "react";
import { signOut } from "../sign-in/credentials.ts";
import { useSignedIn } from "../sign-in/signed-in.ts";
import { DiscardDialog } from "../ui/form.tsx";
import { Hint } from "../ui/hint.tsx";
import { IconButton } from "../ui/icon-button.tsx";
import { hasUnsavedWork } from "../ui/unsaved-work.ts";

export function Account(): ReactNode {
  const { name, tenant, scope } = useSignedIn().grant;
  // Turning transitions off needs a <style> element, which the content security policy forbids.
  const { toggleColorScheme } = useMantineColorScheme({ keepTransitions: true });
  const isDark = useComputedColorScheme() === "dark";
  const [isAsking, setAsking] = useState(false);
  return (
    <div className="account">
      <Box flex={1} miw={0} mr="xs">
        <Text fw={500} truncate>
          {name}
        </Text>
        <Hint truncate>
          {scope} · {tenant}
        </Hint>
      </Box>
      <IconButton
        label={isDark ? "Use the light theme" : "Use the dark theme"}
        icon={isDark ? Sun : Moon}
        onClick={toggleColorScheme}
      />
      <IconButton
        label="Sign out"
        icon={LogOut}
        onClick={() => (hasUnsavedWork() ? setAsking(true) : signOut())}
      />
      {isAsking && <DiscardDialog onDiscard={signOut} onClose={() => setAsking(false)} />}
    </div>
  );
}
