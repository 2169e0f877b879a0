import { Problem } from "@skillplane/contracts";
import { EncoderProblem, whyNotReady } from "@skillplane/encoder";
import { SCORERS, type Vector } from "@skillplane/selector";
import type { Platform } from "@skillplane/service-kit";
import type { VectorKind } from "./worker/working-vectors.ts";

export function isEncoderOn({ encoder }: Platform): boolean {
  return encoder.status.state !== "off";
}

/** The scorer that this process tests with. Unlike selection, it never falls back to words. */
export function scorerOn(platform: Platform): string {
  return isEncoderOn(platform) ? SCORERS.hybrid : SCORERS.words;
}

/** Waits while the encoder is fetched or started, and refuses if it cannot be had. */
export async function vectorsOf(
  { encoder, vectors }: Platform,
  tenant: string,
  texts: string[],
  kind: VectorKind,
): Promise<Vector[]> {
  try {
    // Even if every vector is stored, so that a refusal does not depend on what the cache holds.
    await encoder.ready();
    if (kind !== "transient") {
      const byText = await vectors.get(tenant, texts, { kind });
      return texts.map((text) => byText.get(text) as Vector);
    }
    // One at a time, so that the tenant's new skills do not queue behind all of them.
    const encoded: Vector[] = [];
    for (const text of texts) encoded.push(await encoder.encode(tenant, text));
    return encoded;
  } catch (error) {
    throw error instanceof EncoderProblem ? refusal(error) : error;
  }
}

/** Absent unless the encoder is on and cannot be had. */
export function encoderRefusal({ encoder: { status } }: Platform): Problem | undefined {
  return status.state === "unavailable" ? refusal(status) : undefined;
}

/** Tests an extension, since a problem loses its class when it crosses from a worker thread. */
export function isEncoderRefusal(problem: Problem): boolean {
  return problem.extensions.encoder !== undefined;
}

/** Any viewer may read this message, so it names no folder or host. `doctor` shows those. */
function refusal({ cause, detail }: Pick<EncoderProblem, "cause" | "detail">): Problem {
  const why = whyNotReady({ state: "unavailable", cause, detail });
  const getIt = why.reason === "absent" ? "run `skillplane encoder pull`, or " : "";
  const message = `The server cannot score by meaning: ${why.message}. On the server, ${getIt}set SKILLPLANE_ENCODER=off to use words alone. \`skillplane doctor\` has the details.`;
  return new Problem("unavailable", message, { encoder: cause });
}
