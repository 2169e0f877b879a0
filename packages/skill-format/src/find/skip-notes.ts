import { shortList } from "@skillplane/contracts";
import { SKILL_MD } from "../files/skill-file.ts";
import { quote } from "../text.ts";
import type { OnSkipped, Skipped } from "./found-skill.ts";

const NAMED = 3;
const SENTENCES: Record<Skipped["reason"], (list: string) => string> = {
  fixture: (list) => `Left out as test fixtures: ${list}. To read one, give its own folder.`,
  nested: (list) =>
    `Kept as files of the ${SKILL_MD} above them: ${list}. To read one as a skill, give its own folder.`,
  repeated: (list) =>
    `Left out, since the same skill is also above or below it: the ${SKILL_MD} of ${list}.`,
};

/** Gathers what searches skip, into one sentence for each reason. */
export class SkipNotes {
  readonly #sources = new Map<Skipped["reason"], Set<string>>();

  readonly add: OnSkipped = ({ reason, source }) => {
    this.#sources.set(reason, (this.#sources.get(reason) ?? new Set<string>()).add(source));
  };

  get sentences(): string[] {
    return [...this.#sources].map(([reason, sources]) =>
      SENTENCES[reason](shortList([...sources].map(quote), NAMED)),
    );
  }
}
