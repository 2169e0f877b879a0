import { Problem } from "@skillplane/contracts";
import { Findings } from "../findings.ts";
import { parseYaml } from "../yaml/parse.ts";
import { type Value, withoutEntry, withValue } from "../yaml/splice.ts";
import { withItems } from "../yaml/splice-items.ts";
import { type KeyPath, YamlFile } from "../yaml/yaml-file.ts";

const MAX_REPEATS = 4;

/** Applies changes one after another, each to the text that the last one left. */
export class YamlEditor {
  file: YamlFile;
  changed = false;
  readonly #path: string;

  constructor(file: YamlFile, path: string) {
    this.file = file;
    this.#path = path;
  }

  set(path: KeyPath, value: Value): void {
    this.#accept(withValue(this.file, path, value), path);
  }

  /** As `set`, but the items that the list has already are not rewritten. */
  setItems(path: KeyPath, items: string[]): void {
    this.#accept(withItems(this.file, path, items), path);
  }

  remove(path: KeyPath): void {
    const repeats = this.file.entriesAt(path).length;
    // Each removal parses the text again, so a file of nothing but repeats would be quadratic.
    if (repeats > MAX_REPEATS) throw this.#refusal(path);
    for (let count = 0; count < repeats; count += 1) {
      this.#accept(withoutEntry(this.file, path), path);
    }
  }

  #accept(text: string, path: KeyPath): void {
    if (!parseYaml(text)) throw this.#refusal(path);
    this.file = new YamlFile(text, this.#path, new Findings());
    this.changed = true;
  }

  #refusal(path: KeyPath): Problem {
    return new Problem(
      "invalid_skill",
      `${path.join(".")} cannot be changed without harm to the rest of ${this.#path}. Edit that file and import it.`,
    );
  }
}
