import { join } from "node:path";
import { type Bus, callEncoded, connectNats, createLocalBus } from "@skillplane/bus";
import type { CallOptions, Input, Operation, Operations, Output } from "@skillplane/contracts";
import {
  DatabaseClock,
  type EventLog,
  ignoreOutage,
  openStore,
  START,
  type Store,
  type StoreOptions,
  throttleNotifications,
} from "@skillplane/event-store";
import type { Caller } from "./access/caller.ts";
import { Tokens } from "./access/tokens.ts";
import { type Encoding, openEncoding } from "./encoder/open.ts";
import { Events } from "./events/events.ts";
import { catalogueStream, executionStream } from "./events/streams.ts";
import { decodeReply, encodeJson } from "./json/json.ts";
import { providerKeys } from "./oidc/keys.ts";
import { OidcTokens } from "./oidc/oidc-tokens.ts";
import { oidcSettings } from "./oidc/settings.ts";
import { serveParcels } from "./operations/parcels.ts";
import { PendingCalls } from "./operations/pending-calls.ts";
import { retryWhileRateLimited } from "./operations/retry-rate-limited.ts";
import { type Handlers, serveOperations } from "./operations/serve.ts";
import type { Config } from "./runtime/config.ts";
import type { Lifecycle } from "./runtime/lifecycle.ts";
import type { Logger } from "./runtime/logger.ts";
import { tlsFiles } from "./runtime/tls-files.ts";
import { StatusReporter } from "./status/reports.ts";
import { SelectionCounts } from "./usage/selection-counts.ts";

const EXECUTION_NOTIFY_MS = 100;
const CLOCK_MS = 5000;

/** What the services of one process share. It is the same in every mode of deployment. */
export interface Platform extends Encoding {
  config: Config;
  logger: Logger;
  lifecycle: Lifecycle;
  store: Store;
  bus: Bus;
  events: Events;
  /**
   * Opens the log of executions, which only the registry reads and relays. Its readers are not
   * woken by the bus, only by this process's appends and by polling. That is enough, because they
   * fill tables that all replicas share.
   */
  openExecutionLog(): Events;
  /**
   * Fires when the store has gone back to an earlier point, as after a failover, so that state in
   * memory holds events that the log has lost. `serve` then stops every service and starts it
   * again.
   */
  rewound: AbortSignal;
  tokens: Tokens;
  reporter: StatusReporter;
  selectionCounts: SelectionCounts;
  /** Answers a service's operations until the process stops. */
  serve(service: string, handlers: Partial<Handlers<keyof Operations>>): Promise<void>;
  /** Calls another service with the caller's token. `input` may be a function that returns JSON. */
  call<O extends Operation>(
    operation: O,
    input: Input<O> | (() => Promise<Uint8Array>),
    caller: Caller,
    options?: CallOptions,
  ): Promise<Output<O>>;
}

export interface PlatformOptions {
  config: Config;
  logger: Logger;
  lifecycle: Lifecycle;
  /** Holds the embedded database, unless `DATABASE_URL` is set. */
  dataDir: string;
}

export function storeOptions(config: Config, dataDir: string): StoreOptions {
  const { DATABASE_URL: databaseUrl, EVENTSTORE_URL: eventStoreUrl } = config;
  const database = databaseUrl ? { databaseUrl } : { dataDir: join(dataDir, "database") };
  const seconds = config.SKILLPLANE_DATABASE_TIMEOUT_SECONDS;
  return { ...database, eventStoreUrl, timeoutMs: seconds && 1000 * seconds };
}

export async function openPlatform(options: PlatformOptions): Promise<Platform> {
  const { config, logger, lifecycle, dataDir } = options;
  const { NATS_URL: url } = config;

  // Connect to the bus first: this function is retried until NATS is up, and the store opens
  // slowly.
  const security = { tls: tlsFiles(config, "NATS"), creds: config.NATS_CREDS_FILE };
  const bus = url
    ? await connectNats({ url, name: "skillplane", logger, ...security })
    : // In one process a body of any size is passed by reference, and needs no parcel.
      createLocalBus({ maxPayload: Number.POSITIVE_INFINITY });
  lifecycle.onStop(() => bus.close());

  const store = await openStore(storeOptions(config, dataDir), logger);
  lifecycle.onStop(() => store.close());

  const rewind = new AbortController();
  const eventsIn = (log: EventLog): Events =>
    new Events(log, lifecycle, logger, () => rewind.abort());
  const events = eventsIn(store.log);
  const { describeEncoder, ...encoding } = await openEncoding(store.db, options);
  const reporter = new StatusReporter(store, bus, lifecycle, describeEncoder);
  reporter.watch("log", events);
  // The in-process bus keeps nothing, so it has no use for what happened before this start.
  events.relay(bus, catalogueStream, url ? START : await events.end());
  await events.listen(bus, catalogueStream);
  const oidc = oidcSettings(config);
  const issuer = oidc && new OidcTokens(oidc, providerKeys(oidc, logger));
  const tokens = new Tokens(events, issuer, await followClock(store, lifecycle));
  await tokens.follower.catchUp();

  const parts = { bus, tokens, logger, requestsPerMinute: config.SKILLPLANE_REQUESTS_PER_MINUTE };
  const parcels = await serveParcels(parts, store.parcels);
  lifecycle.onStop(() => parcels.drain());
  const calls = new PendingCalls();

  return {
    config,
    logger,
    lifecycle,
    store,
    bus,
    events,
    openExecutionLog: () => {
      const executions = eventsIn(throttleNotifications(store.executionLog, EXECUTION_NOTIFY_MS));
      reporter.watch("executionLog", executions);
      // The in-process bus has no listener for these.
      if (url) executions.relay(bus, executionStream);
      return executions;
    },
    rewound: rewind.signal,
    tokens,
    reporter,
    selectionCounts: new SelectionCounts(store.db, lifecycle),
    ...encoding,
    serve: async (service, handlers) => {
      const subscription = await serveOperations(parts, store.parcels, service, handlers);
      lifecycle.onStop(() => calls.limitDrain(subscription.drain()));
      await reporter.addService(service);
    },
    call: async (operation, input, { tenant, token, trace }, callOptions) => {
      const encode = typeof input === "function" ? input : () => encodeJson(tenant, input);
      const call = { tenant, token, trace, ...callOptions };
      const reply = await retryWhileRateLimited(operation.timeoutMs, async () =>
        calls.track(callEncoded(bus, operation, await encode(), call)),
      );
      return (await decodeReply(tenant, reply)) as Output<typeof operation>;
    },
  };
}

async function followClock({ db }: Store, lifecycle: Lifecycle): Promise<DatabaseClock> {
  const clock = new DatabaseClock(db);
  await clock.synchronise();
  lifecycle.every(CLOCK_MS, "read the database's clock", () =>
    clock.synchronise().catch(ignoreOutage),
  );
  return clock;
}
