import { type EncoderFault, type FallbackReason, Problem } from "@skillplane/contracts";

export type EncoderStatus =
  | { state: "off" }
  /** Nothing has asked for it yet, or it has been closed. */
  | { state: "idle" }
  | { state: "fetching"; bytes: number; totalBytes: number }
  | { state: "starting" }
  | { state: "ready" }
  | { state: "unavailable"; cause: EncoderFault; detail: string };

/** A message got no vector. The error's message is a short clause that names no path or host. */
export class NoVector extends Error {
  override readonly name = "NoVector";
  readonly reason: FallbackReason;

  constructor(reason: FallbackReason, message: string) {
    super(message);
    this.reason = reason;
  }
}

const GET_IT =
  "Run `skillplane encoder pull`, or set SKILLPLANE_ENCODER=DIR to a folder that " +
  "`skillplane encoder pull --out DIR` has filled. To use words alone, set SKILLPLANE_ENCODER=off.";
const TURN_IT_OFF = "To use words alone, set SKILLPLANE_ENCODER=off.";

/** The encoder cannot be had. The message says how to get it or turn it off. */
export class EncoderProblem extends Problem {
  override readonly cause: EncoderFault;
  readonly detail: string;

  constructor(cause: EncoderFault, detail: string) {
    const fix = cause === "unsupported" || cause === "crashed" ? TURN_IT_OFF : GET_IT;
    super("unavailable", `The encoder is unavailable: ${detail}. ${fix}`);
    this.cause = cause;
    this.detail = detail;
  }
}

export function whyNotReady(status: EncoderStatus): NoVector {
  if (status.state === "off") return new NoVector("absent", "the encoder is turned off");
  if (status.state === "fetching") {
    return new NoVector("absent", "the encoder's model is still being downloaded");
  }
  if (status.state !== "unavailable") return new NoVector("absent", "the encoder is starting");
  switch (status.cause) {
    case "missing":
      return new NoVector("absent", "the encoder's model has not been downloaded");
    case "offline":
      return new NoVector("absent", "the encoder's model could not be downloaded");
    case "bad-digest":
      return new NoVector("absent", "the encoder's model is damaged");
    case "unsupported":
      return new NoVector("unsupported", "the encoder does not run on this platform");
    case "crashed":
      return new NoVector("crashed", "the encoder has crashed");
  }
}

/** Show this only to operators, since it may name a folder or a host. */
export function describeStatus(status: EncoderStatus): string {
  switch (status.state) {
    case "off":
      return "The encoder is turned off.";
    case "idle":
      return "The encoder is not running.";
    case "fetching": {
      const [done, total] = [status.bytes, status.totalBytes].map((n) => Math.round(n / 1e6));
      return `Downloading the encoder's model: ${done} of ${total} MB.`;
    }
    case "starting":
      return "The encoder is starting.";
    case "ready":
      return "The encoder is ready.";
    case "unavailable":
      return new EncoderProblem(status.cause, status.detail).message;
  }
}

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // A failure to connect to every address of a host has a code and no message.
  return (error.message || ((error as NodeJS.ErrnoException).code ?? error.name)).replace(
    /\.$/,
    "",
  );
}
