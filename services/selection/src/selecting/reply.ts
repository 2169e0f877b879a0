import type { SelectReply } from "@skillplane/contracts";
import { EncodedOutput } from "@skillplane/service-kit";
import { LRUCache } from "lru-cache";

export interface Reply extends SelectReply {
  /** The parts of `prompt`. */
  sections: string[];
}

const CACHED_BYTES = 32 * 1024 * 1024;
const CLOSING = Buffer.from('"}');

/** Each section as the inside of a JSON string. */
const encodedSections = new LRUCache<string, Buffer>({
  maxSize: CACHED_BYTES,
  sizeCalculation: (bytes) => bytes.length + 1,
  memoMethod: (section) => Buffer.from(JSON.stringify(section).slice(1, -1)),
});

/** Encoding a prompt costs more than choosing it, so each of its sections is encoded once. */
export function encodeReply({ sections, prompt, ...rest }: Reply): EncodedOutput {
  const opening = Buffer.from(`${JSON.stringify(rest).slice(0, -1)},"prompt":"`);
  const parts = sections.map((section) => encodedSections.memo(section));
  return new EncodedOutput(Buffer.concat([opening, ...parts, CLOSING]));
}
