import { Button, Center, Stack, TextInput, Title } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Brand } from "../shell/brand.tsx";
import { Card } from "../ui/card.tsx";
import { DialogButton, DialogHost } from "../ui/dialog-button.tsx";
import { DiscardDialog, Form } from "../ui/form.tsx";
import { Hint } from "../ui/hint.tsx";
import { LeaveGuard } from "../ui/leave-guard.tsx";
import { Notice } from "../ui/notice.tsx";
import { CompanyButton } from "./company-button.tsx";
import { discardWork, signIn } from "./credentials.ts";
import { identify } from "./signed-in.ts";

interface SignInPageProps {
  notice: string | undefined;
  /** The tenant in which unsaved work waits for this sign-in. */
  workIn: string | undefined;
}

export function SignInPage({ notice, workIn }: SignInPageProps): ReactNode {
  const [token, setToken] = useInputState("");
  const check = useMutation({ mutationFn: identify, onSuccess: ({ token }) => signIn(token) });

  return (
    <Center component="main" mih="90dvh" p="md">
      <title>Sign in · Skillplane</title>
      <Stack w="24rem">
        <Brand />
        <Card>
          <Form onSubmit={() => check.mutate(token.trim())}>
            <Title order={1} size="h4">
              Sign in
            </Title>
            {notice && <Notice tone="warn">{notice}</Notice>}
            {workIn && (
              <Notice tone="accent">
                Your unsaved changes are kept in this tab. Sign in again to the tenant{" "}
                <b>{workIn}</b> to go on with them.
              </Notice>
            )}
            <CompanyButton inPopup={workIn !== undefined} />
            <TextInput
              label="Token"
              type="password"
              autoComplete="current-password"
              autoFocus
              required
              withAsterisk={false}
              value={token}
              onChange={setToken}
              error={check.error?.message}
            />
            <Button type="submit" loading={check.isPending}>
              Sign in
            </Button>
            <Hint>
              The server prints a one-time link when it starts. For a token, ask an admin or run{" "}
              <code>skillplane token create --scope operator</code>.
            </Hint>
          </Form>
        </Card>
        {workIn && (
          <DialogHost>
            <LeaveGuard />
            <DialogButton variant="subtle" dialog={<DiscardDialog onDiscard={discardWork} />}>
              Discard my changes
            </DialogButton>
          </DialogHost>
        )}
      </Stack>
    </Center>
  );
}
