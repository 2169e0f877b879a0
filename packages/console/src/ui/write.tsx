import { Button, type ButtonProps } from "@mantine/core";
import { type ReactNode, use } from "react";
import {
  type InputOf,
  type OperationName,
  type OutputOf,
  useWrite,
  type WriteOptions,
} from "../api/hooks.ts";
import { CloseDialog } from "./dialog-button.tsx";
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

/** The dialog of a `DialogButton` that calls an operation, and closes once that succeeds. */
export function WriteDialog<Name extends OperationName>({
  operation,
  input,
  done,
  onSuccess,
  ...dialog
}: WriteProps<Name> & Omit<FormDialogProps, "onSubmit">): ReactNode {
  const close = use(CloseDialog);
  const write = useWrite(operation, {
    inline: true,
    done,
    onSuccess: (data) => {
      close();
      onSuccess?.(data);
    },
  });
  return <FormDialog {...dialog} write={write} onSubmit={() => write.mutate(resolve(input))} />;
}
