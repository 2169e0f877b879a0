import { callOperation } from "@skillplane/bus";
import { type Client, clientOver } from "@skillplane/client";
import type { CallOptions, Operation, Output, TraceContext } from "@skillplane/contracts";
import { Admission, type Platform, within } from "@skillplane/service-kit";

/** How long a call waits to learn where the log ends, which a selection can do without. */
const LOG_END_MS = 250;

export interface Credentials {
  tenant: string;
  token: string;
}

/** How every protocol that the gateway speaks reaches the services. */
export class Calls {
  readonly #platform: Platform;
  /** By service, so that one that hangs cannot take the places of the others. */
  readonly #lanes = new Map<string, Admission>();

  constructor(platform: Platform) {
    this.#platform = platform;
  }

  /** Only finds the tenant, for the subject. The service checks the token and its scope again. */
  async authenticate(token: string): Promise<Credentials> {
    const { tenant } = await this.#platform.tokens.authenticate(token);
    return { tenant, token };
  }

  async call<O extends Operation>(
    operation: O,
    input: Record<string, unknown>,
    credentials: Credentials,
    options: CallOptions = {},
  ): Promise<Output<O>> {
    return this.#laneTo(operation.service).run(async () => {
      const needsAfter = "after" in operation.input.shape && input.after === undefined;
      const sent = needsAfter ? { ...input, after: await this.#logEnd() } : input;
      return callOperation(this.#platform.bus, operation, sent, { ...options, ...credentials });
    });
  }

  /** The SDK, for protocols that are built on it. */
  client(credentials: Credentials, trace?: TraceContext): Client {
    return clientOver((operation, input, options) =>
      this.call(operation, input, credentials, { ...options, trace }),
    );
  }

  #laneTo(service: string): Admission {
    const lane = this.#lanes.get(service) ?? new Admission(`The gateway's line to ${service}`);
    this.#lanes.set(service, lane);
    return lane;
  }

  /** Lets a client that tracks no position see its own writes, through any replica. */
  async #logEnd(): Promise<string> {
    const { follower } = this.#platform.tokens;
    await within(LOG_END_MS, follower.catchUp()).catch(() => {});
    return follower.position;
  }
}
