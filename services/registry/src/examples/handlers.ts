import {
  checkTeam,
  latestVersion,
  purgedRefusal,
  type Skill,
  skillNotFound,
} from "@skillplane/catalogue";
import {
  matchesOwnership,
  needsExamples,
  type Operations,
  orRefuse,
  type ParsedInput,
} from "@skillplane/contracts";
import { type Handlers, type Platform, pageOf } from "@skillplane/service-kit";
import { withExamples } from "@skillplane/skill-format";
import { offload } from "../offload/offload.ts";
import { revise } from "../skills/rules.ts";
import type { Change, Propose, Skills } from "../skills/skills.ts";

export function exampleHandlers(
  { store }: Platform,
  skills: Skills,
): Handlers<"listSkillsWithoutExamples" | "addExamples"> {
  /** The cause is `calibration`, since only such a version may be added to a synced skill outside Git. */
  async function proposeVersion(
    tenant: string,
    skill: Skill,
    { examples: added, moreToCome }: ParsedInput<Operations["addExamples"]>,
  ): Promise<Change> {
    const version = latestVersion(skill);
    orRefuse(purgedRefusal({ skill, version }));
    const examples = orRefuse(withExamples(version.fields.triggers, added));
    const before = await store.blobs.withBytes(tenant, version.files);
    const after = await offload(tenant, "editSkill", before, { triggers: { examples } });
    const { name } = skill;
    const prepared = await offload(tenant, "prepare", after, "calibration", name, version.naming);
    const draft = { ...prepared.draft, moreToCome };
    return { proposal: revise(skill, { draft, details: {} }), blobs: prepared.blobs };
  }

  return {
    listSkillsWithoutExamples: async ({ limit, cursor = "", ...filter }, caller) => {
      const catalogue = await skills.catalogue(caller.tenant);
      const following = [...catalogue.skills.values()]
        .filter((skill) => skill.name > cursor && lacksExamples(skill))
        .filter((skill) => matchesOwnership(skill, filter) && !checkTeam(caller, skill))
        .sort((a, b) => (a.name < b.name ? -1 : 1));
      const { items, nextCursor } = pageOf(following, limit, ({ name }) => name);
      const listed = items.map((skill) => {
        const { fields, cause } = latestVersion(skill);
        return { name: skill.name, summary: fields.summary, builtIn: cause === "seed" };
      });
      return { skills: listed, nextCursor };
    },

    addExamples: async (input, caller) => {
      const { name, dryRun } = input;
      const propose: Propose = (skill) => {
        if (!skill) throw skillNotFound(name);
        orRefuse(checkTeam(caller, skill));
        return proposeVersion(caller.tenant, skill, input);
      };
      const { skill, state, appended } = await (dryRun
        ? skills.preview(caller, name, propose)
        : skills.change(caller, name, propose));
      const added = appended.includes("SkillVersioned") ? addedByNewest(state) : 0;
      return { ref: skill.ref, added, gated: skill.version.gated, position: skill.position };
    },
  };
}

function lacksExamples(skill: Skill): boolean {
  const { fields, purged } = latestVersion(skill);
  return !skill.archived && !purged && needsExamples(fields);
}

/** Read from the history, so that a repeat under an idempotency key gets the same count. */
function addedByNewest(skill: Skill): number {
  const earlier = latestVersion({ ...skill, versions: skill.versions.slice(0, -1) });
  const { examples } = latestVersion(skill).fields.triggers;
  return examples.length - earlier.fields.triggers.examples.length;
}
