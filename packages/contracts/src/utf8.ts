import { Problem, type ProblemCode } from "./problem.ts";

const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
/** A byte order mark, or two ASCII characters in either byte order. */
const UTF_16_START = /^(\xFF\xFE|\xFE\xFF|([ -~]\0){2}|(\0[ -~]){2})/;

interface DecodeOptions {
  /** For a text that is written back. */
  keepByteOrderMark?: boolean;
  code?: ProblemCode;
}

/**
 * Decodes a user's bytes, and refuses all but UTF-8. It tries no other encoding, since a wrong
 * guess would silently store garbled text. `name` is the subject of the error message.
 */
export function decodeUtf8(name: string, bytes: Uint8Array, options: DecodeOptions = {}): string {
  const { keepByteOrderMark, code = "invalid_input" } = options;
  const text = decoded(bytes);
  // ASCII in UTF-16 is valid UTF-8 too, with a NUL beside each letter.
  if (text === undefined || text.includes("\0")) {
    throw new Problem(code, `${name} ${whyNotText(bytes)}. Save it as UTF-8 text.`);
  }
  return keepByteOrderMark || !text.startsWith("\uFEFF") ? text : text.slice(1);
}

function decoded(bytes: Uint8Array): string | undefined {
  try {
    return decoder.decode(bytes);
  } catch {
    return undefined;
  }
}

/** The reason for the error message. It quotes no bytes, since they may be an end user's text. */
function whyNotText(bytes: Uint8Array): string {
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  if (start === "\xFF\xFE\0\0" || start === "\0\0\xFE\xFF") return "is saved as UTF-32";
  if (UTF_16_START.test(start)) return "is saved as UTF-16";
  if (bytes.includes(0)) return "is binary: it holds NUL bytes";
  return `is not UTF-8: line ${firstBadLine(bytes)} is binary or in another encoding, such as Windows-1252`;
}

function firstBadLine(bytes: Uint8Array): number {
  let line = 1;
  let start = 0;
  let isAscii = true;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    isAscii &&= byte < 0x80;
    if (byte !== LINE_FEED && byte !== CARRIAGE_RETURN) continue;
    if (!isAscii && decoded(bytes.subarray(start, at)) === undefined) break;
    if (byte === CARRIAGE_RETURN || bytes[at - 1] !== CARRIAGE_RETURN) line++;
    start = at + 1;
    isAscii = true;
  }
  return line;
}
