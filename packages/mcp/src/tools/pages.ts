/**
 * Codex cuts the middle out of a result past 12,000 bytes if it does not know the model, and past
 * 40,000 or more if it does. This leaves room for its own header and for our note below a page.
 */
export const PAGE_BYTES = 11_000;

const LINE_FEED = 0x0a;

/** Splits a text into pages that join to it again. An empty text has one page. */
export function pagesOf(text: string, pageBytes = PAGE_BYTES): string[] {
  const bytes = Buffer.from(text);
  const pages: string[] = [];
  let start = 0;
  do {
    const end = endOfPage(bytes, start, pageBytes);
    pages.push(bytes.toString("utf8", start, end));
    start = end;
  } while (start < bytes.length);
  return pages;
}

/** After a line if one ends in the page's second half, and otherwise between two characters. */
function endOfPage(bytes: Buffer, start: number, pageBytes: number): number {
  let end = start + pageBytes;
  if (end >= bytes.length) return bytes.length;

  const lastLineFeed = bytes.subarray(start, end).lastIndexOf(LINE_FEED);
  if (lastLineFeed >= pageBytes / 2) return start + lastLineFeed + 1;
  while (isContinuationByte(bytes.readUInt8(end))) end--;
  return end;
}

function isContinuationByte(byte: number): boolean {
  return (byte & 0b1100_0000) === 0b1000_0000;
}
