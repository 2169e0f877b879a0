/** Splits at commas and spaces outside parentheses: `Read, Bash(git log *)` is two tools. */
export function splitTools(text: string): string[] {
  const tools = [""];
  let depth = 0;
  for (const character of withoutBrackets(text)) {
    if (character === "(") depth += 1;
    if (character === ")" && depth > 0) depth -= 1;
    if (depth === 0 && /[\s,]/.test(character)) tools.push("");
    else tools[tools.length - 1] += character;
  }
  return tools;
}

/** Splits at commas or lines if there are any, so that `machine learning, nlp` is two items. */
export function splitWords(text: string): string[] {
  const list = withoutBrackets(text);
  const separator = /[,;，、\n]/;
  return list.split(separator.test(list) ? separator : /\s/);
}

/** Never splits at spaces, so that `review my code` is one item. */
export function splitPhrases(text: string): string[] {
  return withoutBrackets(text).split(/[,;，、|\n]/);
}

/** `metadata` holds only strings, so people put a list in one: `"[a, b]"`. */
function withoutBrackets(text: string): string {
  const list = text.trim();
  if (!list.startsWith("[") || !list.endsWith("]")) return list;
  return `${list.slice(1, -1).replace(/(?<=^|[ ,])["']|["'](?=$|[ ,])/g, "")},`;
}
