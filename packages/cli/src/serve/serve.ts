import { once } from "node:events";
import { calibrationRows, checkRedis } from "@skillplane/calibration";
import { Problem } from "@skillplane/contracts";
import { LogRewound } from "@skillplane/event-store";
import type { Gateway } from "@skillplane/gateway";
import { restoreBackup } from "@skillplane/registry";
import { selectionRows } from "@skillplane/selection";
import {
  type Config,
  createLogger,
  HttpPort,
  Lifecycle,
  type Logger,
  metricsRoute,
  openPlatform,
  type Platform,
  readConfig,
  retryWhileUnavailable,
  startTracing,
  storeOptions,
  type TokenRecord,
} from "@skillplane/service-kit";
import type { Command } from "commander";
import { announceServer, tokenFileIn } from "../connection/home.ts";
import { describeCounts } from "../storage/backup.ts";
import { print, remark } from "../terminal/output.ts";
import { banner } from "./banner.ts";
import { SERVICES, type ServeOptions } from "./options.ts";
import { checkOwnerSecret, ownerToken } from "./owner-token.ts";
import { startServices } from "./services.ts";

const STOP_MS = 20_000;
const DRAIN_SECONDS = 5;

export async function serve(options: ServeOptions, command: Command): Promise<void> {
  const config = readConfig(process.env);
  if (options.only && !(config.NATS_URL && config.DATABASE_URL)) {
    command.error("error: --only needs NATS_URL and DATABASE_URL, to reach the other services");
  }
  await checkOwnerSecret(config, options.data);
  const logger = createLogger(config);
  const lifecycle = new Lifecycle(logger);
  // Draining lets a load balancer move traffic to other replicas. Without NATS there are none.
  const drainMs = 1000 * (config.SKILLPLANE_DRAIN_SECONDS ?? (config.NATS_URL ? DRAIN_SECONDS : 0));
  const http = new HttpPort();
  const port = await listen(http, options);
  let isStarted = false;
  const stopping = nextStopSignal(logger, drainMs + STOP_MS, () => isStarted);
  const retrying = <T>(step: () => Promise<T>): Promise<T> =>
    retryWhileUnavailable(step, logger, (reason) => http.wait(reason));

  try {
    await startTracing(["skillplane", ...(options.only ?? [])].join("-"), lifecycle, logger);
    const { restore, only = SERVICES } = options;
    if (restore !== undefined) {
      const store = storeOptions(config, options.data);
      const services = [selectionRows, calibrationRows];
      const counts = await retrying(() => restoreBackup(restore, store, services, logger));
      remark(`Restored ${describeCounts(counts)}.`);
    }
    if (only.includes("calibration")) await checkRedis(config, logger);
    let { platform, app } = await retrying(() => start(config, logger, options));
    lifecycle.onStop(() => platform.lifecycle.stop());
    const token = ownerToken(platform, options.data);
    if (app) {
      await announceServer(port, options.data).then(
        (withdraw) => lifecycle.onStop(withdraw),
        (err: unknown) => logger.warn({ err }, "could not tell the CLI where the token is"),
      );
    }

    function open(): void {
      isStarted = true;
      http.open(app, () => platform.reporter.whyNotReady(), metricsRoute(platform));
    }
    open();
    const url = urlOf(options.host, port);
    const server = {
      url,
      services: only,
      tokenFile: token && tokenFileIn(options.data),
      signInUrl: token && app && url + app.signInLink(token),
    };
    print(server, () => banner(server));

    // If the store goes back to an earlier point, as after a failover, restart the services. That
    // replays the log, and drops every index, cache, thread and WebSocket that knew the lost
    // events.
    while (await isRewoundBefore(stopping, platform)) {
      http.suspend(new LogRewound().message);
      const revoked = platform.tokens.all().filter(({ revokedAt }) => revokedAt);
      await platform.lifecycle.stop();
      isStarted = false;
      const again = { ...options, import: undefined };
      ({ platform, app } = await retrying(() => start(config, logger, again, revoked)));
      open();
      logger.info("replayed the log, and serving again");
    }
  } finally {
    await http.close(drainMs);
    await lifecycle.stop();
  }
}

/** One attempt. If it fails, it leaves nothing running. */
async function start(
  config: Config,
  logger: Logger,
  options: ServeOptions,
  revoked: readonly TokenRecord[] = [],
): Promise<{ platform: Platform; app: Gateway | undefined }> {
  const lifecycle = new Lifecycle(logger);
  try {
    const platform = await openPlatform({ config, logger, lifecycle, dataDir: options.data });
    return { platform, app: await startServices(platform, options, revoked) };
  } catch (error) {
    await lifecycle.stop();
    throw error;
  }
}

function isRewoundBefore(stopping: Promise<void>, { rewound }: Platform): Promise<boolean> {
  const rewind = rewound.aborted ? Promise.resolve() : once(rewound, "abort");
  return Promise.race([stopping.then(() => false), rewind.then(() => true)]);
}

async function listen(http: HttpPort, { port, host }: ServeOptions): Promise<number> {
  try {
    return await http.listen(port, host);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === "EADDRINUSE" ? "it is in use. Choose another with --port" : message;
    throw new Problem("invalid_input", `Cannot listen on port ${port} of ${host}: ${cause}.`);
  }
}

function urlOf(host: string, port: number): string {
  if (host === "0.0.0.0" || host === "::") return `http://127.0.0.1:${port}`;
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}`;
}

/** Later signals change nothing: Ctrl-C under `npm start` arrives more than once. */
async function nextStopSignal(
  logger: Logger,
  stopMs: number,
  isStarted: () => boolean,
): Promise<void> {
  const signal = await new Promise((resolve) => {
    process.on("SIGINT", resolve).on("SIGTERM", resolve);
  });
  logger.info({ signal }, "stopping");
  // A start may be waiting for ever, and each of its steps is safe to cut short.
  if (!isStarted()) process.exit(0);
  setTimeout(() => {
    const waitingFor = process.getActiveResourcesInfo();
    logger.error({ waitingFor }, `could not stop within ${stopMs} ms`);
    process.exit(1);
  }, stopMs).unref();
}
