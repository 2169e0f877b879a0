import {
  connect,
  credsAuthenticator,
  type NatsConnection,
  type RequestOptions,
  type TlsOptions,
} from "@nats-io/transport-node";
import { Problem } from "@skillplane/contracts";
import type { Bus, Subscription } from "./bus.ts";
import type { BusLogger } from "./logger.ts";
import { parseNatsUrl } from "./nats-url.ts";
import type { Packet } from "./packet.ts";
import { jetStreamSink } from "./relay/jetstream-sink.ts";
import { type BusTransport, createBus, type Delivery } from "./transport.ts";

export interface NatsBus extends Bus {
  readonly connection: NatsConnection;
}

export interface NatsOptions {
  url: string;
  /** Shown in the server's monitoring. */
  name: string;
  logger: BusLogger;
  /** PEM text: the authority to trust, and this client's certificate. */
  tls?: Pick<TlsOptions, "ca" | "cert" | "key"> | undefined;
  /** The text of a `.creds` file: a user's JWT and seed. */
  creds?: string | undefined;
}

/**
 * If the first attempt fails, throws `unavailable` when a retry may help, and `invalid_input` when
 * it will not. Once connected, it reconnects for ever.
 */
export async function connectNats({
  url,
  name,
  logger,
  tls,
  creds,
}: NatsOptions): Promise<NatsBus> {
  const address = parseNatsUrl(url);
  const connection = await connect({
    ...address,
    ...(tls && { tls }),
    ...(creds && { authenticator: credsAuthenticator(Buffer.from(creds)) }),
    name,
    timeout: 5000,
    maxReconnectAttempts: -1,
    ignoreAuthErrorAbort: true,
    reconnectTimeWait: 250,
    // Two unanswered pings end the connection, which detects a link that died silently.
    pingInterval: 3000,
    // Otherwise every request captures two stack traces.
    noAsyncTraces: true,
  }).catch((error: Error) => {
    const failure = `Cannot connect to NATS at ${address.servers.join(", ")} (${error.message}).`;
    if (!isTransient(error)) {
      throw new Problem("invalid_input", `${failure} Check the URL and its credentials.`);
    }
    // The cause names hosts, so it is for the log and not for `/readyz`.
    const problem = new Problem("unavailable", "NATS is not reachable.");
    throw Object.assign(problem, { cause: new Error(failure) });
  });
  const transport = new NatsTransport(connection, logger);
  const sink = jetStreamSink(connection, () => transport.connected);
  return Object.assign(createBus(transport, sink, logger), { connection });
}

/** Whether the server was unreachable or full, as opposed to a failure of TLS or credentials. */
function isTransient({ name, code = "", message }: NodeJS.ErrnoException): boolean {
  const isSystemError = /^E(?!RR_|PROTO)[A-Z_]+$/.test(code);
  return (
    isSystemError ||
    name === "TimeoutError" ||
    /connection refused|error connecting|maximum .*connections/i.test(message)
  );
}

class NatsTransport implements BusTransport {
  readonly #connection: NatsConnection;
  readonly #logger: BusLogger;
  #isLinked = true;

  constructor(connection: NatsConnection, logger: BusLogger) {
    this.#connection = connection;
    this.#logger = logger;
    void this.#followStatus();
  }

  get info(): NatsConnection["info"] {
    return this.#connection.info;
  }

  get connected(): boolean {
    return this.#isLinked && !this.#connection.isClosed();
  }

  request(subject: string, data: Uint8Array, options: RequestOptions): Promise<Packet> {
    if (!this.connected) return Promise.reject(new Error("not connected to NATS"));
    return this.#connection.request(subject, data, options);
  }

  publish(subject: string, { data, headers }: Packet): void {
    if (this.connected) this.#connection.publish(subject, data, { headers });
  }

  async listen(
    pattern: string,
    queue: string | undefined,
    receive: (delivery: Delivery) => void,
  ): Promise<Subscription> {
    const subscription = this.#connection.subscribe(pattern, {
      queue,
      // An error here also arrives as a status, which is logged.
      callback: (error, delivery) => {
        if (!error) receive(delivery);
      },
    });
    await this.#flush();
    return {
      drain: async () => {
        if (this.connected && !subscription.isClosed()) await subscription.drain();
        else subscription.unsubscribe();
      },
    };
  }

  async close(): Promise<void> {
    await this.#flush();
    await this.#connection.close();
  }

  /** A lost connection is not an error here: subscriptions are sent again on reconnecting. */
  async #flush(): Promise<void> {
    if (this.connected) await this.#connection.flush().catch(() => {});
  }

  async #followStatus(): Promise<void> {
    for await (const status of this.#connection.status()) {
      if (status.type === "disconnect" && this.#isLinked) {
        this.#isLinked = false;
        this.#logger.warn({ server: status.server }, "Lost the connection to NATS; reconnecting");
      } else if (status.type === "reconnect") {
        this.#isLinked = true;
        this.#logger.info({ server: status.server }, "Reconnected to NATS");
      } else if (status.type === "error") {
        this.#logger.error({ err: status.error }, "NATS reported an error");
      }
    }
  }
}
