import { isUtf8 } from "node:buffer";

/** A multiple of three, so that base64 pads only the last slice. */
const SLICE_BYTES = 48 * 1024;

/** The reply of `readSkillResource`, as JSON in UTF-8. */
export function encodedResource(ref: string, path: string, bytes: Buffer): Buffer {
  const file = { ref, path, size: bytes.length };
  if (isUtf8(bytes) && !bytes.includes(0)) {
    return Buffer.from(JSON.stringify({ ...file, encoding: "utf-8", content: bytes.toString() }));
  }
  return withBase64Content({ ...file, encoding: "base64" }, bytes);
}

export function base64Length(byteCount: number): number {
  return 4 * Math.ceil(byteCount / 3);
}

/**
 * Base64 needs no escapes, so it is written straight into the reply. As one string, it would be
 * copied several times on its way to JSON.
 */
function withBase64Content(fields: object, bytes: Buffer): Buffer {
  const end = '"}';
  const start = JSON.stringify({ ...fields, content: "" }).slice(0, -end.length);
  const json = Buffer.alloc(Buffer.byteLength(start) + base64Length(bytes.length) + end.length);

  let written = json.write(start);
  for (let from = 0; from < bytes.length; from += SLICE_BYTES) {
    written += json.write(bytes.toString("base64", from, from + SLICE_BYTES), written);
  }
  json.write(end, written);
  return json;
}
