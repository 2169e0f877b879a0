import {
  type CallOptions,
  isOutage,
  type Operation,
  type Operations,
  operations,
  Problem,
  type SelectReply,
} from "@skillplane/contracts";
import { activeTrace } from "@skillplane/tracing";
import { createExecute, type Execute } from "./executing/execute.ts";
import type { Method, Methods } from "./methods.ts";
import { withinLimits } from "./within-limits.ts";

/** Sends one call, and throws its refusal as a `Problem`. */
export type Transport = (
  operation: Operation,
  input: Record<string, unknown>,
  options: CallOptions,
) => Promise<Record<string, unknown>>;

export interface Client extends Methods {
  /**
   * `select` for a turn that must go on: when Skillplane is down, slow or limiting, the reply has no
   * skills, a warning and the scorer `none`. A message past the limit loses its middle. A refusal of
   * your own settings, such as a bad token, is still thrown.
   */
  selectForTurn: Method<Operations["select"]>;
  /**
   * Runs a skill through `run`, and records the run. Inputs that break the contract are refused
   * first. After that the caller gets its own result or error, even when Skillplane is down.
   */
  execute: Execute;
}

/** Longer than the server waits for `after`, so that its own degraded answer can arrive. */
const TURN_DEADLINE_MS = 3000;

/** One method for each operation. Reads see the writes that were made through this client. */
export function clientOver(transport: Transport): Client {
  let position = "";

  async function call(
    operation: Operation,
    input = {},
    options: CallOptions = {},
  ): Promise<object> {
    const tracksPosition = position !== "" && "after" in operation.input.shape;
    const sent = tracksPosition ? { after: position, ...input } : input;
    const trace = options.trace ?? activeTrace();
    const output = await transport(operation, sent, { ...options, trace });
    if (typeof output.position === "string" && output.position > position) {
      position = output.position;
    }
    return output;
  }

  const methods = Object.fromEntries(
    Object.entries(operations).map(([name, operation]) => [name, call.bind(null, operation)]),
  ) as unknown as Methods;

  return {
    ...methods,
    execute: createExecute(methods),
    selectForTurn: async (input, options): Promise<SelectReply> => {
      try {
        const timeoutMs = options?.timeoutMs ?? TURN_DEADLINE_MS;
        const reply = await methods.select(withinLimits(input), { ...options, timeoutMs });
        // A maintenance page may be JSON too.
        if ("scorer" in reply) return reply;
        throw new Problem("unavailable", "The reply to select is not Skillplane's.");
      } catch (error) {
        if (!isOutage(error)) throw error;
        const warnings = [`No skills were selected. ${error.message}`];
        return {
          selected: [],
          shortlist: [],
          shortlistPrompt: "",
          scorer: "none",
          considered: [],
          prompt: "",
          warnings,
          position,
        };
      }
    },
  };
}

/** Every page of a list, as in `allPages((cursor) => client.listSkills({ cursor }))`. */
export async function allPages<Page extends { nextCursor?: string }>(
  fetchPage: (cursor: string | undefined) => Promise<Page>,
): Promise<Page[]> {
  const pages: Page[] = [];
  do {
    pages.push(await fetchPage(pages.at(-1)?.nextCursor));
  } while (pages.at(-1)?.nextCursor !== undefined);
  return pages;
}
