import { formatBytes, limits, Problem } from "@skillplane/contracts";
import { isSkillMd, SKILL_MD } from "./skill-file.ts";

/** Adds up one skill's files, and refuses at the first that passes a limit. */
export class SizeCounter {
  #files = 0;
  #bytes = 0;

  add(path: string, size: number): void {
    this.#files += 1;
    this.#bytes += size;
    if (isSkillMd(path) && size > limits.skillMdBytes) {
      throw tooLarge(SKILL_MD, limits.skillMdBytes, "Move the detail into other files.");
    }
    if (this.#bytes > limits.skillBytes) {
      throw tooLarge("The skill", limits.skillBytes, "Remove its largest files.");
    }
    if (this.#files > limits.filesPerSkill) {
      throw new Problem(
        "limit_exceeded",
        `The skill has more than the limit of ${limits.filesPerSkill} files. Remove some, or split it.`,
      );
    }
  }
}

export function tooLarge(subject: string, limit: number, fix: string): Problem {
  return new Problem(
    "limit_exceeded",
    `${subject} is larger than the limit of ${formatBytes(limit)}. ${fix}`,
  );
}
