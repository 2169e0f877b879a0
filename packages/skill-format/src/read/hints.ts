// Trigger hints: the keys that other agents, and authors on their own, use to say when a skill applies.

import { splitPhrases } from "@skillplane/contracts";
import { isMap, isScalar, isSeq, type ParsedNode } from "yaml";
import { cleanList } from "../yaml/values.ts";
import { foldKey, keyOf, type YamlFile } from "../yaml/yaml-file.ts";

/** Keys are matched folded, so `triggerphrases` is also `trigger_phrases` and `triggerPhrases`. */
const HINT_KEY =
  /^((auto|activation)?triggers?|(trigger|activation)?(keywords|phrases)|trigger(words|terms|examples|when|on)|activat(ion|eon|ewhen)|usewhen|promptsignals|retrieval)$/;
/** The keys within a hint's map that hold words. Others hold globs, patterns, weights or exclusions. */
const INNER_KEY =
  /^(keywords?|phrases?|words|terms|intents?|examples|aliases|entities|anyof|allof|primary|secondary|positive|include|explicit|implicit|triggers?|de|en|es|fr|ja|ko|pt|ru|zh(cn|tw)?)$/;
/** Says how an editor's rule is switched on, and not for what. */
const MODE =
  /^(always([-_]on)?|auto(matic)?|explicit|glob|manual|model[-_]decision|on[-_]demand|true|false|none|null|~)$/i;
const PATTERN = /[\\*^]|\(\?|\.\+/;
/** Alone, these fit a request for any skill. */
const GENERIC =
  /^(add|change|create|edit|fix|generate|help|make|new|run|show|start|update|write)$/i;

/** The words and phrases of all hints, at the top or under `metadata`. */
export function readHints(frontmatter: YamlFile): string[] {
  const entries = [[], ["metadata"]].flatMap((path) => frontmatter.mapAt(path)?.items ?? []);
  const hints = entries.flatMap((entry) => {
    const node = frontmatter.resolve(entry.value);
    if (!node || !HINT_KEY.test(foldKey(keyOf(entry))) || saysNothing(node)) return [];
    const texts = isScalar(node)
      ? splitPhrases(node.source)
      : textsIn(frontmatter, node, new Set());
    const words = cleanList(texts.filter((text) => !PATTERN.test(text)));
    if (words.length === 0) {
      const message = `Selection takes nothing from ${keyOf(entry)}, since it reads no patterns or globs. List words and phrases.`;
      frontmatter.report("ignored-hint", message, entry.key);
    }
    return words;
  });
  const specific = hints.filter((hint) => !GENERIC.test(hint));
  return cleanList(specific.length > 0 ? specific : hints);
}

function saysNothing(node: ParsedNode): boolean {
  if (isScalar(node)) return node.source.trim() === "" || MODE.test(node.source);
  return isSeq(node) && node.items.length === 0;
}

/** `seen` keeps YAML's aliases from leading in a circle. */
function textsIn(file: YamlFile, given: ParsedNode | null, seen: Set<ParsedNode>): string[] {
  const node = file.resolve(given);
  if (!node || seen.has(node)) return [];
  seen.add(node);
  if (isScalar(node)) return [node.source];
  if (isSeq(node)) return node.items.flatMap((item) => textsIn(file, item, seen));
  if (!isMap(node)) return [];
  return node.items
    .filter((entry) => INNER_KEY.test(foldKey(keyOf(entry))))
    .flatMap((entry) => textsIn(file, entry.value, seen));
}
