import type { SelectReply } from "@skillplane/contracts";
import type { PromptParts } from "@skillplane/selector";
import { EncodedOutput } from "@skillplane/service-kit";
import { LRUCache } from "lru-cache";

export interface UnencodedReply extends SelectReply {
  parts: PromptParts;
}

const CACHED_BYTES = 32 * 1024 * 1024;

/** By text, its bytes inside a JSON string. */
const encodedTexts = new LRUCache<string, Buffer>({
  maxSize: CACHED_BYTES,
  sizeCalculation: (bytes) => bytes.length + 1,
});

/** Call it after a purge. It clears everything, since texts are not tracked by version. */
export function forgetEncodedTexts(): void {
  encodedTexts.clear();
}

/** The fields with no skill's text. A field added to the reply must be added to `plain` below. */
type PlainField = Exclude<keyof SelectReply, "selected" | "shortlist" | keyof PromptParts>;

/**
 * Most of a reply is skills' texts, and to write them as JSON takes longer than to choose them. The
 * same texts recur in many replies, so each is encoded once and then only copied.
 */
export function encodeReply(reply: UnencodedReply): EncodedOutput {
  const { considered, explained, glossary, warnings, scorer, position, selectionId } = reply;
  const plain = { considered, explained, glossary, warnings, scorer, position, selectionId };
  const json = new JsonWriter();
  json.write(withoutClosingBrace(plain satisfies Record<PlainField, unknown>));
  for (const field of ["selected", "shortlist"] as const) {
    json.write(`,"${field}":[`);
    for (const [place, skill] of reply[field].entries()) {
      json.write(`${place > 0 ? "," : ""}${withoutClosingBrace({ ...skill, summary: undefined })}`);
      json.writeField("summary", [skill.summary]);
      json.write("}");
    }
    json.write("]");
  }
  json.writeField("shortlistPrompt", reply.parts.shortlistPrompt);
  json.writeField("prompt", reply.parts.prompt);
  json.write("}");
  return new EncodedOutput(json.bytes());
}

class JsonWriter {
  readonly #chunks: Buffer[] = [];
  #pending = "";

  write(json: string): void {
    this.#pending += json;
  }

  /** A further field of the open object, whose value is these recurring texts in a row. */
  writeField(name: string, texts: readonly string[]): void {
    this.#chunks.push(Buffer.from(`${this.#pending},"${name}":"`));
    for (const text of texts) this.#chunks.push(encodeText(text));
    this.#pending = '"';
  }

  bytes(): Buffer {
    return Buffer.concat([...this.#chunks, Buffer.from(this.#pending)]);
  }
}

function withoutClosingBrace(object: object): string {
  return JSON.stringify(object).slice(0, -1);
}

function encodeText(text: string): Buffer {
  let bytes = encodedTexts.get(text);
  if (!bytes) {
    bytes = Buffer.from(JSON.stringify(text).slice(1, -1));
    encodedTexts.set(text, bytes);
  }
  return bytes;
}
