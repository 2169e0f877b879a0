import { limits, Problem } from "@skillplane/contracts";
import { Composer, CST, type Document, isAlias, Lexer, Parser, visit } from "yaml";

const MAX_ALIASES = 100;

/** Parses with every scalar as text, so that `1.10` stays "1.10". Undefined if it is not YAML. */
export function parseYaml(text: string): Document.Parsed | undefined {
  const tokens = tokenise(text);
  if (tokens.at(-1)?.type === "error") return undefined;
  const [document, second] = compose(tokens, text.length);
  if (!document || second || document.errors.length > 0) return undefined;
  return hasSoundMarkers(document) ? document : undefined;
}

/** Where a text that `parseYaml` refuses first goes wrong. */
export function firstFaultIn(text: string): number {
  const tokens = tokenise(text);
  const last = tokens.at(-1);
  const [document, second] = compose(tokens, text.length);
  const stray = last?.type === "error" ? last.offset : undefined;
  return document?.errors[0]?.pos[0] ?? stray ?? second?.range[0] ?? 0;
}

function compose(tokens: CST.Token[], length: number): Document.Parsed[] {
  // `YamlFile` reports repeated keys, since the library's own check takes quadratic time.
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false });
  // The composer makes an Error for every mistake, and their stack traces are most of its time.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    const [document, second] = composer.compose(tokens, true, length);
    return [document, second].filter((each) => each !== undefined);
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** Stops at a stray token or the nesting limit, before the composer, which recurses, can start. */
function tokenise(text: string): CST.Token[] {
  const tokens: CST.Token[] = [];
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    if (tokens.at(-1)?.type === "error") return tokens;
    if (
      parser.stack.length > limits.nestingDepth &&
      parser.stack.filter(CST.isCollection).length > limits.nestingDepth
    ) {
      throw new Problem(
        "limit_exceeded",
        `The YAML is nested deeper than the limit of ${limits.nestingDepth} levels. Flatten it.`,
      );
    }
  }
  return [...tokens, ...parser.end()];
}

/** False for text such as `*.ts` or `!important`, which YAML takes for an alias or a tag. */
function hasSoundMarkers(document: Document.Parsed): boolean {
  const anchors = new Set<string>();
  let aliases = 0;
  let sound = true;
  visit(document, {
    Node(_key, node) {
      if (node.anchor) anchors.add(node.anchor);
      if (node.tag?.startsWith("!")) sound = false;
      if (!isAlias(node)) return;
      aliases += 1;
      if (!anchors.has(node.source)) sound = false;
    },
  });
  if (sound && aliases > 0 && (aliases > MAX_ALIASES || expandsTooFar(document))) {
    throw new Problem(
      "limit_exceeded",
      `The YAML expands past the limit of ${MAX_ALIASES} aliases. Write the values out.`,
    );
  }
  return sound;
}

function expandsTooFar(document: Document.Parsed): boolean {
  try {
    document.toJS({ mapAsMap: true, maxAliasCount: MAX_ALIASES + 1 });
    return false;
  } catch {
    return true;
  }
}
