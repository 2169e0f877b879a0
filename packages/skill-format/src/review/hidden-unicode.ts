const INVISIBLE = /\p{Default_Ignorable_Code_Point}{1,64}/gu;

/** Invisible characters that ordinary writing needs, by what stands before and after them. */
const NEEDED = [
  // Emoji: the choice of a picture, keycaps, joined pictures and the three regional flags.
  /^[\p{Emoji}\p{S}\p{P}][\uFE0E\uFE0F]\P{Default_Ignorable_Code_Point}?$/u,
  /^[\p{Extended_Pictographic}\p{Emoji_Modifier}]\uFE0F?\u200D\p{Extended_Pictographic}$/u,
  /^\u{1F3F4}\u{E0067}\u{E0062}[\u{E0061}-\u{E007A}]{3}\u{E007F}\P{Default_Ignorable_Code_Point}?$/u,
  // One form of an ideograph, and a place where a word may break.
  /^\p{Ideographic}\p{Variation_Selector}\P{Default_Ignorable_Code_Point}?$/u,
  /^\p{L}\u00AD\p{L}$/u,
];

/** Joiners, word breaks and direction marks are spelling in Persian, Hindi, Thai and others. */
const SPELLING_MARK = /^(?:\u061C|[\u180B-\u180F]|[\u200B-\u200F])$/u;
const SPELLED_WITH_MARKS = /[\u0590-\u109F\u1780-\u18AF]/u;

/** The runs of characters that a model reads and a reviewer does not see. */
export function* hiddenUnicodeIn(text: string): Iterable<{ start: number; codePoint: string }> {
  for (const { 0: run, index: start } of text.matchAll(INVISIBLE)) {
    if (start === 0 && run === "\uFEFF") continue;
    const end = start + run.length;
    const before = [...text.slice(Math.max(0, start - 2), start)].at(-1) ?? "";
    const [after = ""] = text.slice(end, end + 2);
    if (SPELLING_MARK.test(run) && SPELLED_WITH_MARKS.test(before + after)) continue;
    if (NEEDED.some((use) => use.test(before + run + after))) continue;
    const hex = (run.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
    yield { start, codePoint: `U+${hex}` };
  }
}
