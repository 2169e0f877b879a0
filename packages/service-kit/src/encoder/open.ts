import { type EncoderReport, encoderFault, fallbackReason } from "@skillplane/contracts";
import {
  describeStatus,
  Encoder,
  type EncoderStatus,
  encoderSettings,
  MODEL_ID,
  TEXT_KINDS,
  VectorCache,
} from "@skillplane/encoder";
import { DatabaseVectorStore } from "@skillplane/encoder/database";
import type { Database } from "@skillplane/event-store";
import type { Config } from "../runtime/config.ts";
import type { Lifecycle } from "../runtime/lifecycle.ts";
import type { Logger } from "../runtime/logger.ts";
import { metrics } from "../telemetry/metrics.ts";
import { Fallbacks } from "./fallbacks.ts";

const SWEEP_MS = 3_600_000;

const STATES = ["off", "fetching", "starting", "ready", ...encoderFault.options];

export interface Encoding {
  /** One for all the services of the process. `@skillplane/encoder` says how to use it. */
  encoder: Encoder;
  /** In the shared database. */
  vectors: VectorCache;
  /** Deletes these texts' vectors from the shared database, even with the encoder off. */
  deleteVectors(tenant: string, texts: readonly string[]): Promise<void>;
  fallbacks: Fallbacks;
  /** Starts the encoder in the background. Only a process that selects or calibrates calls it. */
  startEncoder(): Promise<void>;
}

export async function openEncoding(
  db: Database,
  { config, lifecycle, logger }: { config: Config; lifecycle: Lifecycle; logger: Logger },
): Promise<Encoding & { describeEncoder(): EncoderReport | undefined }> {
  // The encoder also reads standard variables, such as HF_ENDPOINT, which `Config` does not hold.
  const settings = encoderSettings({
    ...process.env,
    SKILLPLANE_ENCODER: config.SKILLPLANE_ENCODER,
  });
  const encoder = new Encoder(settings, { onEncoded: (kind) => metrics.encoded.inc({ kind }) });
  const store = await DatabaseVectorStore.open(db);
  const vectors = new VectorCache(encoder, store);
  const fallbacks = new Fallbacks();
  let isStarted = false;
  lifecycle.onStop(() => encoder.close());

  async function startEncoder(): Promise<void> {
    isStarted = true;
    exposeMetrics(encoder, vectors);
    logChanges(encoder, logger);
    encoder.start();
    await store.sweep();
    lifecycle.every(SWEEP_MS, "delete unused models' vectors", () => store.sweep());
  }

  function describeEncoder(): EncoderReport | undefined {
    if (!isStarted) return undefined;
    const { status } = encoder;
    return {
      model: MODEL_ID,
      state: status.state,
      cause: status.state === "unavailable" ? status.cause : undefined,
      detail: describeStatus(status),
      pendingTexts: vectors.pending,
      recentFallbacks: fallbacks.recent(),
    };
  }

  const deleteVectors = store.delete.bind(store);
  return { encoder, vectors, deleteVectors, fallbacks, startEncoder, describeEncoder };
}

function exposeMetrics(encoder: Encoder, vectors: VectorCache): void {
  for (const state of STATES) {
    metrics.encoderState.watch({ state }, () => Number(stateOf(encoder.status) === state));
  }
  metrics.pendingTexts.watch({}, () => vectors.pending);
  // A series that starts at zero shows its first increase.
  for (const kind of TEXT_KINDS) metrics.encoded.inc({ kind }, 0);
  for (const reason of fallbackReason.options) metrics.fallbacks.inc({ reason }, 0);
}

function stateOf(status: EncoderStatus): string {
  return status.state === "unavailable" ? status.cause : status.state;
}

/** Logs each new state, and each tenth of a download. */
function logChanges(encoder: Encoder, logger: Logger): void {
  let lastStep = "";
  encoder.onChange((status) => {
    if (status.state === "idle" || status.state === "starting") return;
    const tenth =
      status.state === "fetching" && Math.floor((10 * status.bytes) / status.totalBytes);
    const step = `${stateOf(status)} ${tenth}`;
    if (step === lastStep) return;
    lastStep = step;
    const level = status.state === "unavailable" ? "warn" : "info";
    logger[level]({ encoder: stateOf(status) }, describeStatus(status));
  });
}
