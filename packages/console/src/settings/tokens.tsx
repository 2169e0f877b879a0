import { Button, CopyButton, Group, NativeSelect, Text, TextInput } from "@mantine/core";
import { includesScope, type Scope, scopes, type TokenListing } from "@skillplane/contracts";
import { type ReactNode, useState } from "react";
import { usePages, useWrite } from "../api/hooks.ts";
import { useSignedIn } from "../sign-in/signed-in.ts";
import { Card } from "../ui/card.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { DialogButton } from "../ui/dialog-button.tsx";
import { FormDialog } from "../ui/form.tsx";
import { Time } from "../ui/format.tsx";
import { Notice } from "../ui/notice.tsx";
import { Tag } from "../ui/tag.tsx";

const DAY_MS = 24 * 60 * 60_000;
const LIFETIMES = [
  { value: "", label: "As late as possible" },
  ...[1, 30, 90, 365].map((days) => ({
    value: String(days),
    label: days === 1 ? "In a day" : `In ${days} days`,
  })),
];

export function Tokens(): ReactNode {
  const { grant } = useSignedIn();
  const [secret, setSecret] = useState<string>();
  return (
    <>
      {secret && (
        <Notice tone="good">
          <Group justify="space-between">
            <div>
              Copy the new token now. It is shown only this once.
              <br />
              <code>{secret}</code>
            </div>
            <CopyButton value={secret}>
              {({ copied, copy }) => (
                <Button variant="default" onClick={copy}>
                  {copied ? "Copied" : "Copy"}
                </Button>
              )}
            </CopyButton>
          </Group>
        </Notice>
      )}
      <Card
        title="Active tokens"
        flush
        aside={
          <DialogButton
            variant="filled"
            dialog={(close) => <CreateDialog onCreated={setSecret} onClose={close} />}
          >
            New token
          </DialogButton>
        }
      >
        <PagedTable
          label="Tokens"
          pages={usePages("listTokens", {}, (page) => page.tokens)}
          keyOf={({ id }) => id}
          columns={{
            Name: ({ id, name }) => (
              <>
                {name} {id === grant.id && <Tag tone="accent">you</Tag>}
              </>
            ),
            Scope: ({ scope, source }) => <Tag>{source ? `${scope} of ${source}` : scope}</Tag>,
            "Created by": ({ createdBy }) => createdBy,
            Created: ({ createdAt }) => <Time at={createdAt} />,
            Expires: ({ expiresAt }) => (expiresAt ? <Time at={expiresAt} /> : "Never"),
          }}
          actions={(token) =>
            includesScope(grant.scope, token.scope) && (
              <DialogButton
                variant="subtle"
                dialog={(close) => <RevokeDialog token={token} onClose={close} />}
              >
                Revoke
              </DialogButton>
            )
          }
        />
      </Card>
    </>
  );
}

function CreateDialog({
  onCreated,
  onClose,
}: {
  onCreated: (secret: string) => void;
  onClose: () => void;
}): ReactNode {
  const { grant } = useSignedIn();
  const [name, setName] = useState("");
  const [scope, setScope] = useState<Scope>("viewer");
  const [days, setDays] = useState("");
  const write = useWrite("createToken", {
    inline: true,
    onSuccess: ({ token }) => {
      onCreated(token);
      onClose();
    },
  });

  function create(): void {
    const expiresAt = days ? new Date(Date.now() + Number(days) * DAY_MS).toISOString() : undefined;
    write.mutate({ name, scope, expiresAt });
  }

  return (
    <FormDialog title="New token" action="Create" write={write} onSubmit={create} onClose={onClose}>
      <TextInput
        label="Name"
        description="Shown as the author of what the token changes."
        required
        data-autofocus
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <NativeSelect
        label="Scope"
        description="A viewer reads, a runtime also keeps sessions, an operator edits skills, an admin manages access."
        data={scopes.filter((each) => includesScope(grant.scope, each))}
        value={scope}
        onChange={({ target }) => setScope(target.value as Scope)}
      />
      <NativeSelect
        label="Expires"
        data={LIFETIMES}
        value={days}
        onChange={({ target }) => setDays(target.value)}
      />
      {grant.expiresAt && (
        <Notice tone="warn">
          It cannot outlive your own token, which expires on <Time at={grant.expiresAt} />. For a
          lasting one, sign in with a token that does not expire.
        </Notice>
      )}
    </FormDialog>
  );
}

function RevokeDialog({
  token: { id, name },
  onClose,
}: {
  token: TokenListing;
  onClose: () => void;
}): ReactNode {
  const write = useWrite("revokeToken", {
    inline: true,
    done: () => `Revoked ${name}.`,
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={`Revoke ${name}?`}
      action="Revoke"
      isDangerous
      write={write}
      onSubmit={() => write.mutate({ id })}
      onClose={onClose}
    >
      <Text>Whatever uses it is refused within two seconds. This cannot be undone.</Text>
    </FormDialog>
  );
}
