// What every service is built on: configuration, tokens, serving operations, running commands on
// the log, worker threads and metrics. Start at platform.ts, which a service is given, then
// operations/serve.ts for a request's way to its handler, and events/events.ts for a write.

export * from "./access/caller.ts";
export { RateLimit } from "./access/rate-limit.ts";
export { RefusalLog } from "./access/refusal-log.ts";
export * from "./access/tokens.ts";
export type { Command, Decision, Outcome } from "./events/command.ts";
export { decode, upgrade } from "./events/decode.ts";
export type { Events } from "./events/events.ts";
export { publicData } from "./events/outgoing.ts";
export { retryOnConflict } from "./events/retry.ts";
export * from "./events/streams.ts";
export * from "./json/json.ts";
export { offloadTo, transferable } from "./offload/offload.ts";
export { tokenEndpointOf } from "./oidc/discovery.ts";
export { isLoopback } from "./oidc/settings.ts";
export * from "./operations/faults.ts";
export * from "./operations/paging.ts";
export { EncodedOutput, type Handler, type Handlers } from "./operations/serve.ts";
export * from "./platform.ts";
export * from "./runtime/admission.ts";
export * from "./runtime/config.ts";
export * from "./runtime/deadline.ts";
export { FairLimiter } from "./runtime/fair-limiter.ts";
export * from "./runtime/http-port.ts";
export * from "./runtime/lifecycle.ts";
export * from "./runtime/logger.ts";
export { retryWhileUnavailable } from "./runtime/retry-start.ts";
export { tlsFiles } from "./runtime/tls-files.ts";
export { describeProcesses } from "./status/processes.ts";
export * from "./telemetry/metrics.ts";
export { metricsRoute } from "./telemetry/scraping.ts";
export { startTracing } from "./telemetry/sdk.ts";
