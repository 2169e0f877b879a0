import { isProblem } from "@skillplane/contracts";
import { useState } from "react";
import {
  type InputOf,
  type OperationName,
  type OutputOf,
  useWrite,
  type WriteOptions,
} from "../api/hooks.ts";
import { type Choice, Merge } from "./merge.ts";

/** What a form edits, as the server has it now. */
export interface Newest<Saved> {
  data: Saved;
  isFetching: boolean;
  refetch: () => Promise<{ data?: Saved }>;
}

interface Options<Name extends OperationName, Saved, Form> extends WriteOptions<OutputOf<Name>> {
  newest: Newest<Saved>;
  /** The form's changes, on top of what is saved. */
  combine: (merge: Merge, saved: Saved) => Form;
  inputOf: (merged: Form, saved: Saved) => InputOf<Name>;
}

export interface MergedWrite<Saved, Form> {
  saved: Saved;
  merged: Form;
  merge: Merge;
  choose: (conflictId: string, choice: Choice) => void;
  save: () => void;
  isPending: boolean;
  error: Error | null;
}

/**
 * Saves a form without undoing anyone's edit. The write carries the etag of what it was merged
 * with. If someone got in first, it is merged and sent again, unless that brings a conflict.
 */
export function useMergedWrite<Name extends OperationName, Saved extends { etag: string }, Form>(
  operation: Name,
  { newest, combine, inputOf, ...options }: Options<Name, Saved, Form>,
): MergedWrite<Saved, Form> {
  const [choices, setChoices] = useState<Record<string, Choice>>({});
  const [sentOn, setSentOn] = useState(newest.data);
  const write = useWrite(operation, { ...options, inline: true });
  const isRetrying = isProblem(write.error, "stale") && newest.isFetching;

  function saveOn(saved: Saved): void {
    const merge = new Merge(choices);
    const merged = combine(merge, saved);
    if (!merge.isResolved) return;
    setSentOn(saved);
    write.mutate(
      { ...inputOf(merged, saved), etag: saved.etag },
      { onError: (error) => isProblem(error, "stale") && retryAfter(saved) },
    );
  }

  async function retryAfter(stale: Saved): Promise<void> {
    const { data } = await newest.refetch();
    if (!data || data.etag === stale.etag) return;
    write.reset();
    saveOn(data);
  }

  // A refetch may show this write before its reply arrives. It must not pass for another's edit.
  const saved = write.isPending ? sentOn : newest.data;
  const merge = new Merge(choices);
  return {
    saved,
    merged: combine(merge, saved),
    merge,
    choose: (id, choice) => setChoices({ ...choices, [id]: choice }),
    save: () => saveOn(saved),
    isPending: write.isPending || isRetrying,
    error: isRetrying ? null : write.error,
  };
}
