import { isProblem } from "@skillplane/contracts";
import {
  type LoadedSkill,
  messageTexts,
  type Query,
  skillTexts,
  type VectorLookup,
} from "@skillplane/selector";
import { LOCAL_TENANT, type LocalEncoderOptions, withLocalEncoder } from "../encoder/local.ts";

export interface LocalVectors {
  /** Absent when the answer must come from words. */
  vectors?: VectorLookup;
  /** Says why it must, unless the encoder is turned off. */
  warnings: string[];
}

export interface LocalVectorOptions extends LocalEncoderOptions {
  /** Stops the encoder. The skills' vectors that it has made by then stay in the cache. */
  signal?: AbortSignal;
}

export const OUT_OF_TIME: LocalVectors = {
  warnings: ["This answer is from words alone, because the encoder needed more time."],
};

/** The vectors for one selection with no server. The message's are never stored. */
export function localVectors(
  skills: readonly LoadedSkill[],
  query: Query,
  { signal, ...options }: LocalVectorOptions = {},
): Promise<LocalVectors> {
  return withLocalEncoder(async ({ encoder, vectors }) => {
    if (encoder.status.state === "off") return { warnings: [] };
    signal?.addEventListener("abort", () => void encoder.close());
    encoder.start();
    try {
      const known = await vectors.get(LOCAL_TENANT, skills.flatMap(skillTexts));
      for (const text of messageTexts(query)) {
        if (!known.has(text)) known.set(text, await encoder.encode(LOCAL_TENANT, text));
      }
      return { vectors: (text) => known.get(text), warnings: [] };
    } catch (error) {
      if (!isProblem(error, "unavailable")) throw error;
      if (signal?.aborted) return OUT_OF_TIME;
      return { warnings: [`This answer is from words alone. ${error.message}`] };
    }
  }, options);
}
