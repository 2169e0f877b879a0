import { Group, NativeSelect, TagsInput, Text, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { includesScope, type Scope, scopes, type TokenListing } from "@skillplane/contracts";
import { type ReactNode, useState } from "react";
import { usePages } from "../api/hooks.ts";
import { useSignedIn } from "../sign-in/signed-in.ts";
import { Card } from "../ui/card.tsx";
import { Copy } from "../ui/copy.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { DialogButton } from "../ui/dialog-button.tsx";
import { Time } from "../ui/format.tsx";
import { Notice } from "../ui/notice.tsx";
import { Tag } from "../ui/tag.tsx";
import { WriteDialog } from "../ui/write.tsx";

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
            <Copy text={secret} />
          </Group>
        </Notice>
      )}
      <Card
        title="Active tokens"
        flush
        aside={
          <DialogButton variant="filled" dialog={<CreateDialog onCreated={setSecret} />}>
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
            Teams: ({ teams }) => teams?.join(", "),
            "Created by": ({ createdBy }) => createdBy,
            Created: ({ createdAt }) => <Time at={createdAt} />,
            Expires: ({ expiresAt }) => (expiresAt ? <Time at={expiresAt} /> : "Never"),
          }}
          actions={(token) =>
            includesScope(grant.scope, token.scope) && (
              <DialogButton variant="subtle" dialog={<RevokeDialog token={token} />}>
                Revoke
              </DialogButton>
            )
          }
        />
      </Card>
    </>
  );
}

function expiryAfter(days: string): string | undefined {
  return days ? new Date(Date.now() + Number(days) * DAY_MS).toISOString() : undefined;
}

function CreateDialog({ onCreated }: { onCreated: (secret: string) => void }): ReactNode {
  const { grant } = useSignedIn();
  const [name, setName] = useInputState("");
  const [scope, setScope] = useState<Scope>("viewer");
  const [teams, setTeams] = useState<string[]>([]);
  const [days, setDays] = useInputState("");

  return (
    <WriteDialog
      title="New token"
      action="Create"
      operation="createToken"
      input={() => ({ name, scope, teams, expiresAt: expiryAfter(days) })}
      onSuccess={({ token }) => onCreated(token)}
    >
      <TextInput
        label="Name"
        description="Shown as the author of what the token changes."
        required
        data-autofocus
        value={name}
        onChange={setName}
      />
      <NativeSelect
        label="Scope"
        description="A viewer reads, a runtime also keeps sessions, an operator edits skills, an admin manages access."
        data={scopes.filter((each) => includesScope(grant.scope, each))}
        value={scope}
        onChange={({ target }) => setScope(target.value as Scope)}
      />
      <TagsInput
        label="Teams"
        description="An operator can change these teams' skills, and those of no team."
        value={teams}
        onChange={setTeams}
      />
      <NativeSelect label="Expires" data={LIFETIMES} value={days} onChange={setDays} />
      {grant.expiresAt && (
        <Notice tone="warn">
          It cannot outlive your own token, which expires on <Time at={grant.expiresAt} />. For a
          lasting one, sign in with a token that does not expire.
        </Notice>
      )}
    </WriteDialog>
  );
}

function RevokeDialog({ token: { id, name } }: { token: TokenListing }): ReactNode {
  return (
    <WriteDialog
      title={`Revoke ${name}?`}
      action="Revoke"
      isDangerous
      operation="revokeToken"
      input={{ id }}
      done={() => `Revoked ${name}.`}
    >
      <Text>Whatever uses it is refused within two seconds. This cannot be undone.</Text>
    </WriteDialog>
  );
}
