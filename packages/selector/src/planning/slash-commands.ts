/** What may stand just before the slash: a space, an opening mark, or a script with no spaces. */
const OPENING = String.raw`(?<=^|[\s"'(*\x60“‘（「，。、：\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])`;
const NAME = String.raw`[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,127}`;
/** What goes on after a word in `/usr/bin`, `/notes.md`, `/search?q=` or `/plugin:skill`. */
const MORE_OF_A_PATH = String.raw`[\p{L}\p{M}\p{N}_/\\=>(-]|[.:?#][\w{]`;
const SLASH_WORD = new RegExp(`${OPENING}/(${NAME})(?!${MORE_OF_A_PATH})`, "gu");

const ROOT_FOLDER =
  /^(?:app|bin|boot|data|dev|etc|home|lib|media|mnt|opt|proc|root|run|sbin|srv|sys|tmp|usr|var|workspace)$/;
const PLACE = "(?:folder|directory|dir|path|route|endpoint|page|url)";
const PATH_COMES_NEXT = new RegExp(
  String.raw`\b(?:cd|ls|cat|rm|cp|mv|mkdir|in|into|inside|under|at|on|from|${PLACE})(?: -\w+)? \W?$`,
  "i",
);
const ROUTE_COMES_NEXT = /\b(?:GET|HEAD|POST|PUT|PATCH|DELETE) +\W?$/;
const PATH_CAME_BEFORE = new RegExp(String.raw`^\W? ${PLACE}\b`, "i");
/** Enough to hold the word on either side. */
const NEARBY = 24;

/** The words written as `/word`, less those that read as a file's path or a URL's. */
export function* slashCommands(text: string): Iterable<string> {
  const start = text.search(/\S/);
  for (const { 0: whole, 1: word = "", index } of text.matchAll(SLASH_WORD)) {
    const before = text.slice(Math.max(0, index - NEARBY), index);
    const after = text.slice(index + whole.length, index + whole.length + NEARBY);
    const isPath =
      ROOT_FOLDER.test(word) ||
      PATH_COMES_NEXT.test(before) ||
      ROUTE_COMES_NEXT.test(before) ||
      PATH_CAME_BEFORE.test(after);
    // Clients take a message's first word as a command, whatever it is.
    if (index === start || !isPath) yield word;
  }
}
