import { Box, Button, Fieldset } from "@mantine/core";
import type { Policy } from "@skillplane/contracts";
import { type ReactNode, useState } from "react";
import { useCan, useRead } from "../api/hooks.ts";
import { labelOf } from "../api/readable-problem.ts";
import { Conflicts } from "../merging/conflicts.tsx";
import { isSame, type Merge, type Sides } from "../merging/merge.ts";
import { type Newest, useMergedWrite } from "../merging/use-merged-write.ts";
import { Form } from "../ui/form.tsx";
import { LeaveGuard } from "../ui/leave-guard.tsx";
import { SaveBar } from "../ui/save-bar.tsx";
import { Failure, Loaded } from "../ui/states.tsx";
import { PolicyFields } from "./policy-fields.tsx";

type Field = keyof Policy;

/** Each field that was changed, with what was saved at that moment. */
type Edits = Partial<Record<Field, Omit<Sides<Policy[Field]>, "theirs">>>;

export function PolicySettings(): ReactNode {
  const query = useRead("getPolicy", {});
  return (
    <Box maw="44rem">
      <Loaded query={query}>{(data) => <PolicyForm newest={{ ...query, data }} />}</Loaded>
    </Box>
  );
}

/** The fields in which the edits, on top of the saved policy, differ from it. */
function changesOf(merge: Merge, edits: Edits, saved: Policy): Partial<Policy> {
  const changes = Object.entries(edits).flatMap(([field, edit]) => {
    const sides = { ...edit, theirs: saved[field as Field] };
    const merged = Array.isArray(sides.theirs)
      ? merge.list(labelOf(field), sides as Sides<string[]>)
      : merge.value(labelOf(field), sides, (value) => String(value ?? "never"));
    return isSame(merged, sides.theirs) ? [] : [[field, merged]];
  });
  return Object.fromEntries(changes);
}

function PolicyForm({ newest }: { newest: Newest<Policy & { etag: string }> }): ReactNode {
  const mayChange = useCan()("setPolicy");
  const [edits, setEdits] = useState<Edits>({});
  const write = useMergedWrite("setPolicy", {
    newest,
    combine: (merge, saved) => changesOf(merge, edits, saved),
    inputOf: (changes) => changes,
    done: () => "Saved the policy.",
    // Only once the new policy is read, or the form would show the old one meanwhile.
    onSuccess: () => newest.refetch().then(() => setEdits((now) => (now === edits ? {} : now))),
  });
  const { saved, merged: changes, merge } = write;
  const isChanged = Object.keys(changes).length > 0;
  const status = isChanged ? "Unsaved changes" : "No unsaved changes";

  return (
    <Form onSubmit={write.save}>
      {isChanged && <LeaveGuard />}
      <Fieldset variant="unstyled" disabled={!mayChange}>
        <PolicyFields
          policy={{ ...saved, ...changes }}
          onChange={(field, mine) => setEdits({ ...edits, [field]: { base: saved[field], mine } })}
        />
      </Fieldset>
      <Conflicts merge={merge} choose={write.choose} />
      <Failure error={write.error} />
      {mayChange && (
        <SaveBar
          status={
            merge.isResolved ? status : "To save, resolve the conflict at the end of the form"
          }
        >
          <Button type="submit" disabled={!merge.isResolved} loading={write.isPending}>
            Save
          </Button>
        </SaveBar>
      )}
    </Form>
  );
}
