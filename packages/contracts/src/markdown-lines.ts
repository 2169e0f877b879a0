const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;

/** Each line, and whether it belongs to a code block. */
export function markdownLines(markdown: string): { line: string; fenced: boolean }[] {
  let fence: string | undefined;
  return markdown.split(/\r?\n/).map((line) => {
    const marker = FENCE.exec(line)?.[1];
    const fenced = fence !== undefined || marker !== undefined;
    if (fence === undefined) fence = marker;
    else if (marker?.startsWith(fence)) fence = undefined;
    return { line, fenced };
  });
}
