import fc from "fast-check";

const pieces = [
  ..."\n\r\t :#-|>'\"\\[]{}()&*!%@`,;?~\u0085\u00a0\u2028\uFEFF\u007f",
  ...["---", "\n---\n", "...", ": ", " #", "- ", "\r\n", "\n  ", "$&", "\\0", "\\ud800"],
  ...["null", "true", "no", "1.10", "tea", "茶", "🍵", "&a ", "*a", "!!binary ", "? "],
  ...["\nname: ", "\ndescription: ", "\nmetadata:", "\ntags: ", "\nversion: "],
];

/** Text made of what YAML and frontmatter give a meaning to, and of any other character. */
export const awkwardText = fc
  .array(
    fc.oneof(
      { weight: 9, arbitrary: fc.constantFrom(...pieces) },
      { weight: 1, arbitrary: fc.string({ unit: "grapheme", maxLength: 3 }) },
    ),
    { maxLength: 12 },
  )
  .map((parts) => parts.join(""));
