import type { ExampleDraft, JobEvent } from "@skillplane/contracts";

interface KeptDraft {
  /** The digest of what the model was asked. */
  basis: string;
  draft: ExampleDraft;
  /** The jobs that made or reused it. */
  jobs: Set<string>;
}

/** The last draft of each of a tenant's skills, so that no job pays for one again. */
export class KeptDrafts {
  readonly #bySkill = new Map<string, KeptDraft>();

  apply({ type, data }: JobEvent): void {
    if (type === "CalibrationDrafted" && data.draft) {
      const { id, skill, basis, draft } = data;
      this.#bySkill.set(skill, { basis, draft, jobs: new Set([id]) });
    } else if (type === "CalibrationDraftingStarted") {
      for (const skill of data.reused) this.#bySkill.get(skill)?.jobs.add(data.id);
    } else if (type === "CalibrationReviewed" && data.decision === "reject") {
      for (const [skill, { jobs }] of this.#bySkill) {
        if (jobs.has(data.id)) this.#bySkill.delete(skill);
      }
    }
  }

  /** Nothing if the skill's text or the notes have changed since, or a person rejected the draft. */
  find(skill: string, basis: string): ExampleDraft | undefined {
    const kept = this.#bySkill.get(skill);
    return kept?.basis === basis ? kept.draft : undefined;
  }
}
