import type { CallOptions, Input, Operation, Operations, Output } from "@skillplane/contracts";

/** The input may be left out when every one of its fields is optional. */
export type Method<O extends Operation> =
  Record<never, never> extends Input<O>
    ? (input?: Input<O>, options?: CallOptions) => Promise<Output<O>>
    : (input: Input<O>, options?: CallOptions) => Promise<Output<O>>;

export type Methods = { [Name in keyof Operations]: Method<Operations[Name]> };
