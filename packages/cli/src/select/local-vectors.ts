import { isProblem } from "@skillplane/contracts";
import {
  type LoadedSkill,
  messageTexts,
  type Query,
  skillTexts,
  type VectorLookup,
} from "@skillplane/selector";
import { LOCAL_TENANT, type LocalEncoder } from "../encoder/local.ts";

export interface LocalVectors {
  /** Absent when the answer must come from words. */
  vectors?: VectorLookup;
  /** Says why it must, unless the encoder is turned off. */
  warnings: string[];
}

/** The vectors for one selection with no server. The message's are never stored. */
export async function localVectors(
  { encoder, vectors }: LocalEncoder,
  skills: readonly LoadedSkill[],
  query: Query,
): Promise<LocalVectors> {
  if (encoder.status.state === "off") return { warnings: [] };
  encoder.start();
  try {
    const known = await vectors.get(LOCAL_TENANT, skills.flatMap(skillTexts));
    for (const text of messageTexts(query)) {
      if (!known.has(text)) known.set(text, await encoder.encode(LOCAL_TENANT, text));
    }
    return { vectors: (text) => known.get(text), warnings: [] };
  } catch (error) {
    if (!isProblem(error, "unavailable")) throw error;
    return { warnings: [`This answer is from words alone. ${error.message}`] };
  }
}
