import { fileAt, SKILL_MD } from "../files/skill-file.ts";
import { asBuffer } from "../text.ts";
import type { FoundSkill, OnSkipped } from "./found-skill.ts";

/** A server looks on its main thread, so this takes a glance in place of parsing the YAML. */
const GLANCE_BYTES = 4096;
const NAME_LINE = /^name:[ \t]*["']?([^\s"']+)["']?[ \t]*$/m;

/**
 * Many repositories of one skill keep it in `skills/<name>`, and repeat its `SKILL.md` at the top.
 * The two would clash, so a collection's own skill waits for its members, and gives way to one that
 * has its name.
 */
export async function* withoutRepeatedTops(
  search: AsyncIterable<FoundSkill>,
  onSkipped: OnSkipped | undefined,
): AsyncIterable<FoundSkill> {
  let waiting: FoundSkill[] = [];
  for await (const found of search) {
    yield* waiting.filter((top) => !isBelow(top, found));
    waiting = waiting.filter((top) => isBelow(top, found));
    const name = waiting.length > 0 ? nameAtAGlance(found) : undefined;
    const repeated = waiting.find((top) => name !== undefined && nameAtAGlance(top) === name);
    if (repeated) {
      onSkipped?.({ reason: "repeated", source: repeated.source, path: repeated.path ?? "" });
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

function nameAtAGlance(found: FoundSkill): string | undefined {
  const file = "files" in found ? fileAt(found.files, SKILL_MD) : undefined;
  return file && NAME_LINE.exec(asBuffer(file.bytes).toString("utf8", 0, GLANCE_BYTES))?.[1];
}
