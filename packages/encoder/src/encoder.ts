import { EventEmitter, once } from "node:events";
import { Problem } from "@skillplane/contracts";
import { looksWhole, stampOf } from "./files/inspect.ts";
import { pullModel } from "./files/pull.ts";
import type { EncoderSettings } from "./files/settings.ts";
import type { Vector } from "./model/identity.ts";
import { truncate } from "./model/truncate.ts";
import { EncoderProcess, type InferenceEngine } from "./process/encoder-process.ts";
import { checkPlatform } from "./process/platforms.ts";
import { pause, retryPauseMs } from "./retry.ts";
import { Scheduler } from "./scheduling/scheduler.ts";
import { EncoderProblem, type EncoderStatus, messageOf, whyNotReady } from "./status.ts";

export const TEXT_KINDS = ["message", "skill", "scenario"] as const;
export type TextKind = (typeof TEXT_KINDS)[number];

/** A child that ran for this long before it crashed resets the backoff. */
const STEADY_MS = 60_000;

export interface EncoderOptions {
  /** Called for each vector that is handed to a caller. */
  onEncoded?(kind: TextKind): void;
  /** Stands in for the model's files and the child process, in tests. */
  startEngine?(): InferenceEngine;
}

/** Fetches the model, keeps it running in a child process, and shares that among callers. */
export class Encoder {
  readonly #settings: EncoderSettings;
  readonly #options: EncoderOptions;
  /** Every call that waits for the encoder listens, so their number has no limit. */
  readonly #changes = new EventEmitter().setMaxListeners(0);
  readonly #closing = new AbortController();
  #status: EncoderStatus;
  #scheduler: Scheduler | undefined;
  #engine: InferenceEngine | undefined;
  #supervising: Promise<void> | undefined;

  constructor(settings: EncoderSettings, options: EncoderOptions = {}) {
    this.#settings = settings;
    this.#options = options;
    this.#status = { state: settings.isOff ? "off" : "idle" };
  }

  get status(): EncoderStatus {
    return this.#status;
  }

  /** Returns a function that removes the listener. */
  onChange(listener: (status: EncoderStatus) => void): () => void {
    this.#changes.on("status", listener);
    return () => this.#changes.off("status", listener);
  }

  /** Fetches and starts in the background, and does so again after a failure. */
  start(): void {
    if (this.#status.state !== "idle" || this.#closing.signal.aborted) return;
    this.#setStatus({ state: "starting" });
    this.#supervising = this.#supervise();
  }

  /** Starts the encoder if need be, and waits for it. Throws a `Problem` if it cannot be had. */
  async ready(): Promise<void> {
    await this.#readyScheduler();
  }

  /**
   * For an end user who is waiting. Rejects with `NoVector` if the encoder is not ready or is too
   * far behind. The caller then answers from words, and counts the error's `reason`.
   */
  async encodeMessage(tenant: string, text: string): Promise<Vector> {
    if (!this.#scheduler) throw whyNotReady(this.#status);
    try {
      const vector = await this.#scheduler.addMessage(tenant, truncate(text));
      this.#options.onEncoded?.("message");
      return vector;
    } catch (error) {
      throw error instanceof EncoderProblem ? whyNotReady(unavailable(error)) : error;
    }
  }

  /** For tests and checks, which never fall back to words. Waits, or throws as `ready` does. */
  async encode(tenant: string, text: string, kind: TextKind = "message"): Promise<Vector> {
    const scheduler = await this.#readyScheduler();
    const vector = await scheduler.addBackground(tenant, truncate(text));
    this.#options.onEncoded?.(kind);
    return vector;
  }

  /** Ends a download and the child. Calls that are waiting reject. */
  async close(): Promise<void> {
    this.#closing.abort();
    this.#engine?.stop();
    await this.#supervising;
  }

  async #readyScheduler(): Promise<Scheduler> {
    this.start();
    while (this.#status.state === "starting" || this.#status.state === "fetching") {
      await once(this.#changes, "status");
    }
    if (this.#scheduler) return this.#scheduler;
    const status = this.#status;
    if (status.state === "unavailable") throw new EncoderProblem(status.cause, status.detail);
    const why = status.state === "off" ? "turned off by SKILLPLANE_ENCODER=off" : "closed";
    throw new Problem("unavailable", `The encoder is ${why}.`);
  }

  async #supervise(): Promise<void> {
    const { signal } = this.#closing;
    const { folder } = this.#settings;
    let failures = 0;
    while (!signal.aborted) {
      const startedAt = performance.now();
      const problem = await this.#runUntilFailure();
      if (signal.aborted) break;
      if (this.#status.state === "ready" && performance.now() - startedAt > STEADY_MS) failures = 0;
      // Stamp the files before reporting the failure, so that a quick repair ends the pause below.
      const stamp = stampOf(folder);
      this.#setStatus(unavailable(problem));
      if (problem.cause === "unsupported") return;
      await pause(retryPauseMs(problem.cause, failures++), { folder, stamp }, signal);
    }
    this.#setStatus({ state: "idle" });
  }

  async #runUntilFailure(): Promise<EncoderProblem> {
    try {
      const engine = this.#options.startEngine?.() ?? (await this.#startProcess());
      this.#engine = engine;
      await engine.ready;
      this.#scheduler = new Scheduler((text) => engine.encode(text));
      this.#setStatus({ state: "ready" });
      return await engine.ended;
    } catch (error) {
      if (error instanceof EncoderProblem) return error;
      return new EncoderProblem("crashed", `it could not start (${messageOf(error)})`);
    } finally {
      await this.#stopEngine();
      this.#scheduler = undefined;
    }
  }

  async #startProcess(): Promise<InferenceEngine> {
    const { folder, hub, mayDownload } = this.#settings;
    const { signal } = this.#closing;
    checkPlatform();
    // The child loads the files while their digests are checked, which shortens a command's start.
    if (looksWhole(folder)) this.#engine = new EncoderProcess(folder);
    const stamp = stampOf(folder);
    await pullModel({
      folder,
      hub,
      mayDownload,
      signal,
      onProgress: (bytes, totalBytes) => this.#showProgress(bytes, totalBytes),
    });
    if (stampOf(folder) !== stamp) await this.#stopEngine();
    signal.throwIfAborted();
    // After a crash, the status goes on saying so until the new child is ready.
    if (this.#status.state === "fetching") this.#setStatus({ state: "starting" });
    return this.#engine ?? new EncoderProcess(folder);
  }

  async #stopEngine(): Promise<void> {
    this.#engine?.stop();
    await this.#engine?.ended;
    this.#engine = undefined;
  }

  #showProgress(bytes: number, totalBytes: number): void {
    const status = this.#status;
    // A retry counts as fetching only once something has arrived.
    if (status.state === "unavailable" && bytes === 0) return;
    if (status.state === "fetching" && Math.abs(bytes - status.bytes) < totalBytes / 100) return;
    this.#setStatus({ state: "fetching", bytes, totalBytes });
  }

  #setStatus(status: EncoderStatus): void {
    if (JSON.stringify(status) === JSON.stringify(this.#status)) return;
    this.#status = status;
    this.#changes.emit("status", status);
  }
}

function unavailable({ cause, detail }: EncoderProblem): EncoderStatus {
  return { state: "unavailable", cause, detail };
}
