import { callEncoded } from "@skillplane/bus";
import { type Client, clientOver } from "@skillplane/client";
import {
  type CallOptions,
  isRead,
  type Operation,
  type Output,
  type Problem,
  type TraceContext,
} from "@skillplane/contracts";
import {
  Admission,
  decodeReply,
  encodeJson,
  type Grant,
  type Platform,
  RefusalLog,
  within,
} from "@skillplane/service-kit";

/** How long to wait for the log's end position. After that, the last known one is used. */
const LOG_END_MS = 250;

export interface Credentials {
  tenant: string;
  token: string;
  /** For refusing early. The service checks the token and its scope again. */
  grant: Grant;
  /** Is told the size of each read's reply, and throws if there is no room for it. */
  countReply?(bytes: number): void;
}

/** Sends calls to the services over the bus, for REST, WebSocket, MCP and CALIBER alike. */
export class Calls {
  readonly #platform: Platform;
  /** Calls in flight are limited per service, so one that hangs cannot block the others. */
  readonly #limitsByService = new Map<string, Admission>();
  readonly #refusals: RefusalLog;
  readonly #fromServices = new WeakSet<Error>();

  constructor(platform: Platform) {
    this.#platform = platform;
    this.#refusals = new RefusalLog(platform.logger, platform.tokens);
  }

  async authenticate(token: string): Promise<Credentials> {
    const grant = await this.#platform.tokens.authenticate(token);
    return { tenant: grant.tenant, token, grant };
  }

  async call<O extends Operation>(
    operation: O,
    input: Record<string, unknown>,
    credentials: Credentials,
    options: CallOptions = {},
  ): Promise<Output<O>> {
    const { tenant } = credentials;
    const body = await this.encode(operation, input, tenant);
    const reply = await this.send(operation, body, credentials, options);
    return (await decodeReply(tenant, reply)) as Output<O>;
  }

  async encode(
    operation: Operation,
    input: Record<string, unknown>,
    tenant: string,
  ): Promise<Uint8Array> {
    const defaults = input.after === undefined ? await this.defaultsFor(operation, tenant) : {};
    return encodeJson(tenant, { ...input, ...defaults });
  }

  /** Sets `after` to the log's end, so that a client sees its own writes on any replica. */
  async defaultsFor(operation: Operation, tenant: string): Promise<{ after?: string }> {
    return "after" in operation.input.shape ? { after: await this.#pastWritesOf(tenant) } : {};
  }

  /** Takes and gives JSON in UTF-8. */
  async send(
    operation: Operation,
    input: Uint8Array,
    { tenant, token, countReply }: Credentials,
    options: CallOptions,
  ): Promise<Uint8Array> {
    const reply = await this.#admissionTo(operation.service).run(tenant, () =>
      callEncoded(this.#platform.bus, operation, input, { ...options, tenant, token }).catch(
        (error: Error) => {
          this.#fromServices.add(error);
          throw error;
        },
      ),
    );
    if (isRead(operation)) countReply?.(reply.length);
    return reply;
  }

  /** Logs what the gateway itself refuses. A service has logged its own. */
  noteRefusal(problem: Problem, token: string | undefined, context: object): void {
    if (!this.#fromServices.has(problem)) this.#refusals.note(problem, token, context);
  }

  /** The SDK, for protocols that are built on it. */
  client(credentials: Credentials, trace?: TraceContext): Client {
    return clientOver((operation, input, options) =>
      this.call(operation, input, credentials, { ...options, trace }),
    );
  }

  #admissionTo(service: string): Admission {
    const admission =
      this.#limitsByService.get(service) ?? new Admission(`The gateway's route to ${service}`);
    this.#limitsByService.set(service, admission);
    return admission;
  }

  async #pastWritesOf(tenant: string): Promise<string> {
    const { config, events, tokens } = this.#platform;
    // Only this process writes to an embedded log, so it knows the tenant's last write without a
    // query. That also spares a tenant the wait for another's writes to be indexed.
    if (!config.DATABASE_URL && !config.EVENTSTORE_URL) return events.lastWriteOf(tenant);
    await within(LOG_END_MS, tokens.follower.catchUp()).catch(() => {});
    tokens.refuseIfRewound();
    return tokens.follower.position;
  }
}
