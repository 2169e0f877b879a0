import { useMutation } from "@tanstack/react-query";
import { ignoreSecondClick, isUnderWay } from "./double-click.ts";
import { type InputOf, type OperationName, type OutputOf, useOperation } from "./hooks.ts";
import { queryClient } from "./query-client.ts";

export interface WriteResults<Name extends OperationName> {
  done: OutputOf<Name>[];
  refused: { input: InputOf<Name>; error: Error }[];
}

/** Makes several writes in turn, of which any may be refused, and then reads every view again. */
export function useWriteEach<Name extends OperationName>(
  name: Name,
  onEnd: (written: WriteResults<Name>) => void,
): { send: (inputs: InputOf<Name>[]) => void; isPending: boolean } {
  const { call } = useOperation(name);
  const { mutate, isPending } = useMutation({
    mutationKey: [name],
    mutationFn: async (inputs: InputOf<Name>[]) => {
      const written: WriteResults<Name> = { done: [], refused: [] };
      for (const input of inputs) {
        try {
          written.done.push(await call(input));
        } catch (error) {
          written.refused.push({ input, error: error as Error });
        }
      }
      return written;
    },
    onSuccess: onEnd,
    onSettled: () => void queryClient.invalidateQueries(),
  });

  function send(inputs: InputOf<Name>[]): void {
    if (isUnderWay(name, inputs)) return;
    ignoreSecondClick();
    mutate(inputs);
  }
  return { send, isPending };
}
