import { posix } from "node:path";
import { isSkillMd, SKILL_MD, type SkillFile } from "../files/skill-file.ts";
import type { Findings, Rule } from "../findings.ts";
import { nameIn } from "../naming/references.ts";
import { quote, searchableText } from "../text.ts";
import { type Mention, mentionsIn } from "./mentions.ts";

/** Files for people, or to be copied into the user's project. Their links are not checked. */
const NOT_INSTRUCTIONS =
  /(^|\/)(readme|changelog|contributing)[^/]*$|template|(^|\/)(assets|evals|examples?|samples?|tests?)\//i;
const STANDARD_FOLDERS = ["assets", "references", "scripts"];

interface LinkedSkill {
  name: string;
  files: SkillFile[];
  dependsOn: string[];
}

type Fault = [rule: Rule, message: string];

/** Reports the paths in a skill's instructions that lead nowhere once it is installed by itself. */
export function reviewLinks(skill: LinkedSkill, findings: Findings): void {
  const judge = new LinkJudge(skill);
  const reported = new Set<string>();
  const instructions = skill.files
    .filter(({ path }) => /\.md$/i.test(path) && !NOT_INSTRUCTIONS.test(path))
    .sort((a, b) => Number(b.path === SKILL_MD) - Number(a.path === SKILL_MD));
  for (const { path, bytes } of instructions) {
    for (const mention of mentionsIn(searchableText(bytes))) {
      if (findings.isFull("link-outside")) return;
      const target = resolved(path, mention);
      // One finding says all there is to say about the plugin's folder.
      const key = mention.kind === "plugin-root" ? mention.kind : target;
      const fault = reported.has(key) ? undefined : judge.faultOf(path, mention, target);
      if (!fault) continue;
      reported.add(key);
      findings.add(...fault, path, mention.line);
    }
  }
}

/** The path from the skill's folder. */
function resolved(file: string, { target, isFromTop }: Mention): string {
  return posix.join(isFromTop ? "." : posix.dirname(file), target).replace(/\/$/, "");
}

class LinkJudge {
  /** The folders that an install puts side by side: the skill's own and its dependencies'. */
  readonly #installed: Set<string | undefined>;
  readonly #paths: Set<string>;
  readonly #folders: Set<string | undefined>;

  constructor({ name, files, dependsOn }: LinkedSkill) {
    const paths = files.map(({ path }) => path.normalize());
    this.#installed = new Set([name, ...dependsOn.map(nameIn)]);
    this.#paths = new Set(paths);
    this.#folders = new Set([...STANDARD_FOLDERS, ...paths.map((path) => path.split("/")[0])]);
  }

  faultOf(file: string, { kind, target: written }: Mention, target: string): Fault | undefined {
    if (kind === "plugin-root") {
      return [
        "link-outside",
        `${quote(written)} needs the whole plugin, and the skill is installed without it. Move the file into the skill, and use \${CLAUDE_SKILL_DIR}.`,
      ];
    }
    if (/^\.\.(\/|$)/.test(target)) return this.#outside(written, target);
    if (kind !== "link" || file !== SKILL_MD || !this.#isMissing(target)) return undefined;
    return [
      "broken-link",
      `${quote(written)} is not among the skill's files. Add it, or mend the link.`,
    ];
  }

  #outside(written: string, target: string): Fault | undefined {
    const [, sibling, ...rest] = target.split("/");
    if (sibling !== undefined && this.#installed.has(sibling)) return undefined;
    if (sibling !== ".." && isSkillMd(rest.join("/"))) {
      return [
        "link-to-skill",
        `${quote(written)} is there only if that skill is installed too. If it is needed, add it to depends-on.`,
      ];
    }
    return [
      "link-outside",
      `${quote(written)} is outside the skill's folder, so it breaks on install. Move it in, or add the skill that holds it to depends-on.`,
    ];
  }

  /** A link such as `docs/setup.md` or `url` is about the user's project, or shows a format. */
  #isMissing(target: string): boolean {
    if (!/\.[a-z]\w{0,7}$/i.test(target) || this.#paths.has(target.normalize())) return false;
    const [first, ...rest] = target.split("/");
    return rest.length > 0 ? this.#folders.has(first) : /\.md$/i.test(target);
  }
}
