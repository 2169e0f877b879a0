import { limits, Problem } from "@skillplane/contracts";
import { tooLarge } from "../files/sizes.ts";
import { fileAt, SKILL_MD, type SkillFile } from "../files/skill-file.ts";
import type { Findings } from "../findings.ts";
import { decodeText, toLf } from "../text.ts";
import { YamlFile } from "../yaml/yaml-file.ts";

const MAX_STRAY_LINES = 10;
const OPENING = /^\s*-{3,}\s*$/;
const CLOSING = /^(-{3,}|\.{3})\s*$/;
const REQUIRED_KEY = /^\s*["']?(name|description)["']?\s*[:：]/i;

/** `opening`, the YAML, `closing` and `body` are the whole file, in that order. */
export interface SkillMd {
  /** Everything up to and including the first `---` line, as written. */
  opening: string;
  frontmatter: YamlFile;
  /** The YAML as written. */
  yaml: string;
  closing: string;
  body: string;
  /** The body with LF line ends, less the blank line that sets it apart. */
  content: string;
}

export function readSkillMd(files: SkillFile[], findings: Findings): SkillMd {
  const file = fileAt(files, SKILL_MD);
  if (!file) throw invalid(`There is no ${SKILL_MD}. Add one at the top of the skill's folder.`);
  if (file.bytes.length > limits.skillMdBytes) {
    throw tooLarge(SKILL_MD, limits.skillMdBytes, "Move the detail into other files.");
  }
  const lines = decodeText(SKILL_MD, file.bytes).split(/(?<=\n|\r(?!\n))/);
  const [open, close] = findFences(lines);
  if (open > 0) {
    const message =
      "What stands before the frontmatter was ignored. Most agents need --- on line 1.";
    findings.add("text-before-frontmatter", message, SKILL_MD, 1);
  }
  const yaml = lines.slice(open + 1, close).join("");
  if (Buffer.byteLength(yaml) > limits.frontmatterBytes) {
    throw tooLarge("The frontmatter", limits.frontmatterBytes, "Move the detail into the body.");
  }
  const body = lines.slice(close + 1).join("");
  const content = toLf(body).replace(/^[ \t]*\n/, "");
  if (content.trim() === "") {
    findings.add("empty-body", "No instructions follow the frontmatter.", SKILL_MD, close + 1);
  }
  return {
    opening: lines.slice(0, open + 1).join(""),
    frontmatter: new YamlFile(toLf(yaml), SKILL_MD, findings, open + 2),
    yaml,
    closing: lines[close] ?? "",
    body,
    content,
  };
}

/** The indexes of the two `---` lines. Further down, they could be rules or part of an example. */
function findFences(lines: string[]): [number, number] {
  let atTop: [number, number] | undefined;
  let strayLines = 0;
  for (const [open, line] of lines.entries()) {
    if (strayLines > MAX_STRAY_LINES || (strayLines > 0 && /^\s*(```|~~~)/.test(line))) break;
    if (OPENING.test(line)) {
      const close = findClosing(lines, open);
      if (close !== -1 && lines.slice(open, close).some((text) => REQUIRED_KEY.test(text))) {
        return [open, close];
      }
      if (strayLines === 0 && close === -1) {
        throw invalid(`The frontmatter of ${SKILL_MD} never ends. Close it with a --- line.`);
      }
      if (strayLines === 0) atTop = [open, close];
      // Look further only after a doubled `---`, or the body could be taken for frontmatter.
      if (strayLines === 0 && close > open + 1) break;
    }
    if (line.trim() !== "") strayLines += 1;
  }
  if (atTop) return atTop;
  throw invalid(
    `${SKILL_MD} has no frontmatter. Start it with a --- line, "name:" and "description:" lines, and another --- line.`,
  );
}

function findClosing(lines: string[], open: number): number {
  // An indented `---` is text inside a value, unless the whole block is indented.
  const margin = /^\uFEFF*([ \t]*)/.exec(lines[open] ?? "")?.[1] ?? "";
  return lines.findIndex(
    (line, index) =>
      index > open && CLOSING.test(line.startsWith(margin) ? line.slice(margin.length) : line),
  );
}

function invalid(message: string): Problem {
  return new Problem("invalid_skill", message);
}
