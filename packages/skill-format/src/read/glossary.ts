import { glossaryMeaning, glossaryTerm, limits } from "@skillplane/contracts";
import { isScalar } from "yaml";
import { quote } from "../text.ts";
import { checkMapAt, cleanText } from "../yaml/values.ts";
import { type KeyPath, keyOf, type YamlFile } from "../yaml/yaml-file.ts";

/** A map of terms to their meanings. An entry that cannot be used is left out, with a finding. */
export function termsAt(file: YamlFile, path: KeyPath): Record<string, string> | undefined {
  checkMapAt(file, path);
  const terms = new Map<string, string>();
  for (const item of file.mapAt(path)?.items ?? []) {
    const term = cleanText(keyOf(item));
    const value = file.resolve(item.value);
    const meaning = isScalar(value) ? cleanText(value.source) : "";
    const fault = faultOf(term, meaning, terms.size);
    if (fault)
      file.report("invalid-value", `The term ${quote(term)} was ignored. ${fault}`, item.key);
    else terms.set(term, meaning);
  }
  return terms.size > 0 ? Object.fromEntries(terms) : undefined;
}

function faultOf(term: string, meaning: string, count: number): string | undefined {
  if (count >= limits.glossaryTermsPerSkill) {
    return `A skill may define ${limits.glossaryTermsPerSkill} terms.`;
  }
  if (!glossaryTerm.safeParse(term).success) {
    return `A term is words with no "=", of at most ${limits.glossaryTermCharacters} characters.`;
  }
  if (!glossaryMeaning.safeParse(meaning).success) {
    return `Give its meaning as one text of at most ${limits.glossaryMeaningCharacters} characters.`;
  }
  return undefined;
}
