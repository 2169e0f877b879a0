import { fileURLToPath } from "node:url";
import { DEFAULT_TENANT, isProblem } from "@skillplane/contracts";
import { retryOnConflict, systemActor } from "@skillplane/service-kit";
import { findSkills } from "@skillplane/skill-format";
import { prepare } from "../skills/prepare.ts";
import { seed } from "../skills/rules.ts";
import type { Skills } from "../skills/skills.ts";

const FOLDER = fileURLToPath(new URL("./skills", import.meta.url));

export async function seedBuiltIns(skills: Skills): Promise<void> {
  for await (const found of findSkills(FOLDER, { includeIgnored: true })) {
    if ("problem" in found) throw found.problem;
    const { draft, blobs } = prepare(found.files, "seed", found.folder);
    try {
      await retryOnConflict(() =>
        skills.change(systemActor(DEFAULT_TENANT), draft.name, (skill) => ({
          proposal: seed(skill, draft),
          blobs,
        })),
      );
    } catch (error) {
      // The tenant may be full of its own skills, or have a policy that refuses this one.
      if (!isProblem(error, "limit_exceeded", "policy_refused")) throw error;
    }
  }
}
