import { fileAt, SKILL_MD, type SkillFile } from "../files/skill-file.ts";
import { asBuffer } from "../text.ts";
import type { FoundSkill, OnSkipped } from "./found-skill.ts";

/** A server runs this on its main thread, so it searches the file's start and parses no YAML. */
const SEARCHED_BYTES = 64 * 1024;
const NAME_LINE = /^name:[ \t]*["']?([^\s"']+)["']?[ \t]*$/m;
const WORD = /[\p{L}\p{N}_./-]+/gu;

/**
 * Many repositories of one skill have its `SKILL.md` both at the top and in `skills/<name>`, and
 * the two names would clash. So a collection's top skill is held back until its members have been
 * seen. If one has its name, the top is dropped, unless that member needs the top's files and so is
 * dropped.
 */
export async function* withoutRepeatedTops(
  search: AsyncIterable<FoundSkill>,
  onSkipped: OnSkipped | undefined,
): AsyncIterable<FoundSkill> {
  let waiting: FoundSkill[] = [];
  for await (const found of search) {
    yield* waiting.filter((top) => !isBelow(top, found));
    waiting = waiting.filter((top) => isBelow(top, found));
    const name = waiting.length > 0 ? declaredName(found) : undefined;
    const repeated = waiting.find((top) => name !== undefined && declaredName(top) === name);
    if (repeated) {
      const loser = needsFilesOf(found, repeated) ? found : repeated;
      onSkipped?.({ reason: "repeated", source: loser.source, path: loser.path ?? "" });
      if (loser === found) continue;
      waiting = waiting.filter((top) => top !== repeated);
    }
    if (found.isCollection) waiting.push(found);
    else yield found;
  }
  yield* waiting;
}

function isBelow(top: FoundSkill, { path = "" }: FoundSkill): boolean {
  return !top.path || path.startsWith(`${top.path}/`);
}

/** Whether a member's instructions point to the top's, or name a file that only the top has. */
function needsFilesOf(member: FoundSkill, top: FoundSkill): boolean {
  const own = new Set(filesOf(member).map(({ path }) => path));
  const tops = new Set(filesOf(top).map(({ path }) => path));
  return (startOfSkillMd(member).match(WORD) ?? []).some((word) => {
    const path = word.replace(/^[./]+/, "").replace(/\.$/, "");
    if (word.startsWith("../")) return tops.has(path);
    // A bare `README.md` or `package.json` is more likely the user's.
    return path.includes("/") && tops.has(path) && !own.has(path);
  });
}

function declaredName(found: FoundSkill): string | undefined {
  return NAME_LINE.exec(startOfSkillMd(found))?.[1];
}

function startOfSkillMd(found: FoundSkill): string {
  const file = fileAt(filesOf(found), SKILL_MD);
  return file ? asBuffer(file.bytes).toString("utf8", 0, SEARCHED_BYTES) : "";
}

function filesOf(found: FoundSkill): SkillFile[] {
  return "files" in found ? found.files : [];
}
