import { type ChildProcess, fork } from "node:child_process";
import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Vector } from "../model/identity.ts";
import { fromBytes } from "../model/vector.ts";
import { EncoderProblem, messageOf } from "../status.ts";
import type { ChildReply } from "./protocol.ts";

const START_SECONDS = 120;
/** The longest text takes a fraction of a second, so a child that is silent for this long is hung. */
const REPLY_SECONDS = 10;

/** Whatever turns one text at a time into its vector. */
export interface InferenceEngine {
  /** Both this and `encode` reject with an `EncoderProblem`. */
  ready: Promise<void>;
  encode(text: string): Promise<Vector>;
  /** Resolves once it has ended, for whatever reason. */
  ended: Promise<EncoderProblem>;
  stop(): void;
}

/** The parent's end of the child process. It keeps the parent alive only while a reply is due. */
export class EncoderProcess implements InferenceEngine {
  readonly ready: Promise<void>;
  readonly ended: Promise<EncoderProblem>;
  readonly #child: ChildProcess;
  #waiter: { resolve(reply: ChildReply): void; reject(problem: EncoderProblem): void } | undefined;
  #failure: EncoderProblem | undefined;

  constructor(folder: string) {
    const { file, execArgv } = childProgram();
    this.#child = fork(file, [folder], {
      execArgv,
      // The child has no use for the server's secrets, nor for its preloaded modules.
      env: Object.fromEntries(Object.entries(process.env).filter(([name]) => isSystem(name))),
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    this.#child.unref();
    this.#child.channel?.unref();
    this.#child.on("message", (reply: ChildReply) => {
      if (reply.type !== "failed") this.#waiter?.resolve(reply);
      else this.#fail(new EncoderProblem(reply.cause, reply.detail));
    });
    this.ended = new Promise((resolve) => {
      const end = (detail: string): void => resolve(this.#fail(crashed(detail)));
      this.#child.on("error", (error) => end(`its process failed (${messageOf(error)})`));
      this.#child.on("exit", (code, signal) => {
        end(`its process ended with ${signal ?? `status ${code}`}`);
      });
    });
    this.ready = this.#nextReply(START_SECONDS).then(() => {});
    // It may be stopped before anyone waits for it.
    this.ready.catch(() => {});
  }

  async encode(text: string): Promise<Vector> {
    if (this.#failure) throw this.#failure;
    // A failure to send means that the child has ended, which "exit" reports.
    this.#child.send(text, () => {});
    const reply = await this.#nextReply(REPLY_SECONDS);
    const vector = reply.type === "vector" && fromBytes(Buffer.from(reply.bytes, "base64"));
    if (!vector) throw this.#fail(crashed("its process gave a malformed vector"));
    return vector;
  }

  stop(): void {
    this.#fail(crashed("it has been stopped"));
  }

  async #nextReply(limitSeconds: number): Promise<ChildReply> {
    // Counts ticks, not time, so that the child is not blamed when this process was suspended.
    let seconds = 0;
    const timer = setInterval(() => {
      if (++seconds < limitSeconds) return;
      this.#fail(crashed(`its process did not answer for ${limitSeconds} s`));
    }, 1000);
    try {
      return await new Promise((resolve, reject) => {
        this.#waiter = { resolve, reject };
      });
    } finally {
      clearInterval(timer);
    }
  }

  /** Returns the first failure, since the later ones follow from it. */
  #fail(problem: EncoderProblem): EncoderProblem {
    this.#failure ??= problem;
    this.#waiter?.reject(this.#failure);
    // Someone may be waiting for `ended`.
    this.#child.ref();
    // It has nothing to save, and it may be hung.
    this.#child.kill("SIGKILL");
    return this.#failure;
  }
}

function crashed(detail: string): EncoderProblem {
  return new EncoderProblem("crashed", detail);
}

function isSystem(variable: string): boolean {
  return /^(PATH|HOME|TMPDIR|TEMP|TMP|SYSTEMROOT|(DY)?LD_.*|NIX_LD.*)$/i.test(variable);
}

function childProgram(): { file: string; execArgv: string[] } {
  const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));
  if (!import.meta.url.endsWith(".ts")) return { file: beside("encoder-child.js"), execArgv: [] };
  const tsx = pathToFileURL(createRequire(import.meta.url).resolve("tsx"));
  return { file: beside("child.ts"), execArgv: ["--import", tsx.href] };
}
