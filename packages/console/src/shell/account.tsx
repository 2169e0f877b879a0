import { Box, Text, useComputedColorScheme, useMantineColorScheme } from "@mantine/core";
import { LogOut, Moon, Sun } from "lucide-react";
import type { ReactNode } from "react";
import { signOut } from "../sign-in/credentials.ts";
import { useSignedIn } from "../sign-in/signed-in.ts";
import { Hint } from "../ui/hint.tsx";
import { IconButton } from "../ui/icon-button.tsx";

export function Account(): ReactNode {
  const { name, tenant, scope } = useSignedIn().grant;
  // Turning transitions off needs a <style> element, which the content security policy forbids.
  const { toggleColorScheme } = useMantineColorScheme({ keepTransitions: true });
  const isDark = useComputedColorScheme() === "dark";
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
      <IconButton label="Sign out" icon={LogOut} onClick={() => signOut()} />
    </div>
  );
}
