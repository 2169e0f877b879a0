import { Button, type ButtonProps, Text } from "@mantine/core";
import { isProblem } from "@skillplane/contracts";
import { type ReactNode, use } from "react";
import { isUnderWay } from "../api/double-click.ts";
import { useHeldEtag } from "../api/held-etag.ts";
import {
  type InputOf,
  type OperationName,
  type OutputOf,
  useWrite,
  type WriteOptions,
} from "../api/hooks.ts";
import { CloseDialog, DialogButton } from "./dialog-button.tsx";
import { FormDialog, type FormDialogProps } from "./form.tsx";

interface WriteProps<Name extends OperationName> extends WriteOptions<OutputOf<Name>> {
  operation: Name;
  /** A function is called when the write is sent, for input that depends on that moment. */
  input: InputOf<Name> | (() => InputOf<Name>);
}

function resolve<Input>(input: Input | (() => Input)): Input {
  return input instanceof Function ? input() : input;
}

/** A button that calls an operation. A refusal appears as a notification. */
export function WriteButton<Name extends OperationName>({
  operation,
  input,
  done,
  onSuccess,
  ...button
}: WriteProps<Name> & ButtonProps): ReactNode {
  const write = useWrite(operation, { done, onSuccess });
  return (
    <Button {...button} loading={write.isPending} onClick={() => write.mutate(resolve(input))} />
  );
}

/**
 * The dialog of a `DialogButton` that calls an operation, and closes once that succeeds. An `etag`
 * in its input stays as it was when the dialog opened.
 */
export function WriteDialog<Name extends OperationName>({
  operation,
  input,
  done,
  onSuccess,
  ...dialog
}: WriteProps<Name> & Omit<FormDialogProps, "onSubmit">): ReactNode {
  const close = use(CloseDialog);
  const { etag, release } = useHeldEtag((input as { etag?: string }).etag);
  const write = useWrite(operation, {
    inline: true,
    done,
    onSuccess: (data) => {
      close();
      onSuccess?.(data);
    },
  });

  function submit(): void {
    // Ignores the input, since a function may give a different one at each click.
    if (isUnderWay(operation)) return;
    write.mutate(
      { ...resolve(input), ...(etag && { etag }) },
      { onError: (error) => isProblem(error, "stale") && release() },
    );
  }
  return <FormDialog {...dialog} write={write} onSubmit={submit} />;
}

interface ConfirmProps {
  /** The dialog's title, such as "Unbind butler?". */
  question: string;
  /** What will be lost. */
  consequence: ReactNode;
  /** The text of both the button and the one that confirms. */
  children: string;
}

/** A button for a write that destroys something, which asks first. */
export function ConfirmButton<Name extends OperationName>({
  operation,
  input,
  done,
  onSuccess,
  question,
  consequence,
  ...button
}: WriteProps<Name> & ConfirmProps & ButtonProps): ReactNode {
  const write = { operation, input, done, onSuccess };
  return (
    <DialogButton
      {...button}
      dialog={
        <WriteDialog {...write} title={question} action={button.children} isDangerous>
          <Text>{consequence}</Text>
        </WriteDialog>
      }
    />
  );
}
