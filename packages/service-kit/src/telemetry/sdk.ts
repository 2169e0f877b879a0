import { DiagLogLevel, diag } from "@opentelemetry/api";
import { within } from "../runtime/deadline.ts";
import type { Lifecycle } from "../runtime/lifecycle.ts";
import type { Logger } from "../runtime/logger.ts";

const FLUSH_MS = 2000;
/** Time for the command to finish writing its output, before the process is forced to exit. */
const EXIT_MS = 100;

/** Whether the standard variables name somewhere to send spans. */
export function wantsTracing(variables: NodeJS.ProcessEnv): boolean {
  const read = (name: string): string => variables[name]?.trim().toLowerCase() ?? "";
  if (read("OTEL_SDK_DISABLED") === "true" || read("OTEL_TRACES_EXPORTER") === "none") return false;
  return [
    "OTEL_EXPORTER_OTLP_ENDPOINT",
    "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT",
    "OTEL_TRACES_EXPORTER",
  ].some(read);
}

/** Exports spans until the process stops. Call it first, so that it is stopped last. */
export async function startTracing(
  serviceName: string,
  lifecycle: Lifecycle,
  logger: Logger,
): Promise<void> {
  if (!wantsTracing(process.env)) return;
  const { NodeSDK, resources } = await import("./sdk-node.ts");
  logExportFailures(logger);

  const named = resources.resourceFromAttributes({ "service.name": serviceName });
  const sdk = new NodeSDK({
    // What `envDetector` finds, such as OTEL_SERVICE_NAME, is merged over this.
    resource: resources.defaultResource().merge(named),
    // Not the process detector, which would export the command line.
    resourceDetectors: [
      resources.hostDetector,
      resources.serviceInstanceIdDetector,
      resources.envDetector,
    ],
    metricReaders: [],
    logRecordProcessors: [],
  });
  sdk.start();

  lifecycle.onStop(() =>
    within(FLUSH_MS, sdk.shutdown()).catch(() => {
      logger.warn("could not export the last spans");
      // The exporter's sockets and retries cannot be cancelled, and would keep the process alive.
      setTimeout(() => process.exit(), EXIT_MS).unref();
    }),
  );
}

/** The SDK is silent unless it is given a logger. */
function logExportFailures(logger: Logger): void {
  const error = (cause: string): void => logger.warn({ cause }, "could not export spans");
  const ignore = (): void => {};
  diag.setLogger(
    { error, warn: ignore, info: ignore, debug: ignore, verbose: ignore },
    DiagLogLevel.ERROR,
  );
}
