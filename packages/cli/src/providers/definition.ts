import { operations, parseInput } from "@skillplane/contracts";
import { editSkill, SKILL_MD, type SkillFile } from "@skillplane/skill-format";
import { z } from "zod";

// An import takes the description from the summary, and `allowSecrets` from its caller.
const { description, allowSecrets, ...authored } = operations.createSkill.input.shape;

const skillDefinition = z.strictObject({
  ...authored,
  files: z
    .record(z.string(), z.union([z.string(), z.instanceof(Uint8Array)]))
    .refine((files) => !(SKILL_MD in files), `must not hold ${SKILL_MD}, which is made for you`)
    .default({}),
});

/** The package that a provider's definition stands for. */
export function filesOfDefinition(definition: unknown): SkillFile[] {
  const { files, tags, category, owner, ...edit } = parseInput(skillDefinition, definition);
  // An import reads the details from the frontmatter, where no edit writes them.
  const details = Object.entries({ tags: tags?.join(", "), category, owner })
    .filter(([, value]) => value)
    .map(([key, value]) => `  ${key}: ${JSON.stringify(value)}\n`);
  const metadata = details.length > 0 ? `metadata:\n${details.join("")}` : "";
  const start = Object.entries({ ...files, [SKILL_MD]: `---\n${metadata}---\n` }).map(
    ([path, data]) => ({ path, bytes: Buffer.from(data), executable: false }),
  );
  return editSkill(start, edit);
}
