import { useDidUpdate } from "@mantine/hooks";
import { notifications } from "@mantine/notifications";
import {
  type Input,
  includesScope,
  isProblem,
  type Operation,
  type Operations,
  type Output,
  operations,
  SLOW_MS,
} from "@skillplane/contracts";
import {
  keepPreviousData,
  type UseInfiniteQueryResult,
  type UseMutationResult,
  type UseQueryResult,
  useInfiniteQuery,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import { useSignedIn } from "../sign-in/signed-in.ts";
import { ignoreSecondClick, isUnderWay } from "./double-click.ts";
import { oneAtATime } from "./one-at-a-time.ts";
import { queryClient } from "./query-client.ts";
import { refreshViews } from "./refresh.ts";

export type OperationName = keyof Operations;
export type InputOf<Name extends OperationName> = Input<Operations[Name]>;
export type OutputOf<Name extends OperationName> = Output<Operations[Name]>;

/** The SDK's method for an operation, and a cache key that no other sign-in shares. */
export function useOperation<Name extends OperationName>(
  name: Name,
): { call: (input: InputOf<Name>) => Promise<OutputOf<Name>>; key: string[] } {
  const { client, viewKey } = useSignedIn();
  const call = client[name] as (input: unknown) => Promise<OutputOf<Name>>;
  return { call: (input) => call(input), key: [viewKey, name] };
}

interface ReadOptions<Data> {
  enabled?: boolean;
  /** Shows the last answer until the next arrives, for input that changes as one types. */
  keepPrevious?: boolean;
  /** How many milliseconds to wait before asking again, or false once there is no need. */
  poll?: (data: Data) => number | false;
}

/**
 * For these operations the server drops a waiting request when a later one arrives. Requests can
 * arrive out of order, so the console sends them one at a time.
 */
const SUPERSEDING: readonly OperationName[] = ["previewDraft"];

/** Refreshes all views when polling ends, since a finished job or execution changes others too. */
function useRefreshAfter(isWaiting: boolean): void {
  useDidUpdate(() => {
    if (!isWaiting) refreshViews();
  }, [isWaiting]);
}

function metaOf(name: OperationName): { isSlow: boolean } {
  return { isSlow: operations[name].timeoutMs >= SLOW_MS };
}

export function useRead<Name extends OperationName>(
  name: Name,
  input: InputOf<Name>,
  { enabled, keepPrevious, poll }: ReadOptions<OutputOf<Name>> = {},
): UseQueryResult<OutputOf<Name>> {
  const { call, key } = useOperation(name);
  const query = useQuery<OutputOf<Name>>({
    queryKey: [...key, input],
    meta: metaOf(name),
    // A query that reads its signal is cancelled once no view shows it.
    queryFn: SUPERSEDING.includes(name)
      ? ({ signal }) => oneAtATime(name, signal, () => call(input))
      : () => call(input),
    enabled,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    refetchInterval: ({ state }) => (poll && state.data ? poll(state.data) : false),
  });
  useRefreshAfter(Boolean(query.data && poll?.(query.data)));
  return query;
}

export type Pages<Item> = UseInfiniteQueryResult<Item[]>;

/** A list that is read page by page, as one array of its items. */
export function usePages<Name extends OperationName, Item>(
  name: Name,
  input: InputOf<Name>,
  itemsOf: (page: OutputOf<Name>) => Item[],
  { enabled, keepPrevious, poll }: ReadOptions<Item[]> = {},
): Pages<Item> {
  const { call, key } = useOperation(name);
  return useInfiniteQuery({
    queryKey: [...key, "pages", input],
    meta: metaOf(name),
    queryFn: ({ pageParam }) => call({ ...input, cursor: pageParam }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => (page as { nextCursor?: string }).nextCursor,
    select: ({ pages }) => pages.flatMap(itemsOf),
    enabled,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    refetchInterval: ({ state }) =>
      poll && state.data ? poll(state.data.pages.flatMap(itemsOf)) : false,
  });
}

export interface WriteOptions<Data> {
  /** What to tell the user once it is done. */
  done?: (data: Data) => string;
  onSuccess?: (data: Data) => void;
  /** The caller shows a refusal itself, in place of a notification. */
  inline?: boolean;
}

/** Any write may change what any view shows, so all are read again. */
export function useWrite<Name extends OperationName>(
  name: Name,
  { done, onSuccess, inline }: WriteOptions<OutputOf<Name>> = {},
): UseMutationResult<OutputOf<Name>, Error, InputOf<Name>> {
  const write = useMutation({
    mutationKey: [name],
    mutationFn: useOperation(name).call,
    onSuccess: (data) => {
      if (done) notifications.show({ message: done(data) });
      onSuccess?.(data);
    },
    onError: (error) => {
      if (inline || isProblem(error, "unauthenticated")) return;
      notifications.show({ color: "red", message: error.message, autoClose: false });
    },
    onSettled: () => void queryClient.invalidateQueries(),
  });
  return {
    ...write,
    mutate: (...[input, options]) => {
      if (isUnderWay(name, input)) return;
      ignoreSecondClick();
      write.mutate(input as InputOf<Name>, options);
    },
  };
}

/** Whether the token may call an operation, by what the operation itself declares. */
export function useCan(): (name: OperationName) => boolean {
  const { scope, source } = useSignedIn().grant;
  return (name) => {
    const operation: Operation = operations[name];
    return includesScope(source === undefined ? scope : "viewer", operation.scope);
  };
}
