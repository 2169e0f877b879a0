import { serialize } from "node:v8";
import type { MessagePort } from "node:worker_threads";
import type { ProblemDetails } from "@skillplane/contracts";

export interface Job {
  /** The URL of the module that exports the task. */
  module: string;
  name: string;
  args: unknown[];
}

export type Answer = { result: unknown } | { refusal: ProblemDetails } | { fault: unknown };

/** A plain `postMessage` would copy the whole buffer behind each view, and make no `Buffer`s. */
export function post(port: Pick<MessagePort, "postMessage">, message: Job | Answer): void {
  const bytes = serialize(message);
  port.postMessage(bytes, [bytes.buffer]);
}
