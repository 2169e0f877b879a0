import { Button, Center, Stack, Text, TextInput, Title } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Brand } from "../shell/brand.tsx";
import { Card } from "../ui/card.tsx";
import { Form } from "../ui/form.tsx";
import { Notice } from "../ui/notice.tsx";
import { CompanyButton } from "./company-button.tsx";
import { signIn } from "./credentials.ts";
import { identify } from "./signed-in.ts";

export function SignInPage({ notice }: { notice: string | undefined }): ReactNode {
  const [token, setToken] = useState("");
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
            <CompanyButton />
            <TextInput
              label="Token"
              type="password"
              autoComplete="current-password"
              autoFocus
              required
              withAsterisk={false}
              value={token}
              onChange={(event) => setToken(event.target.value)}
              error={check.error?.message}
            />
            <Button type="submit" loading={check.isPending}>
              Sign in
            </Button>
            <Text size="xs" c="dimmed">
              The server prints a one-time link when it starts. For a token, ask an admin or run{" "}
              <code>skillplane token create --scope operator</code>.
            </Text>
          </Form>
        </Card>
      </Stack>
    </Center>
  );
}
