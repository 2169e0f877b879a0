import type { CatalogueEvent } from "@skillplane/catalogue";
import {
  type ImpactEvent,
  needsExamples,
  type PolicyEvent,
  type ScenarioEvent,
} from "@skillplane/contracts";

/**
 * The skills that came without examples while the policy asked for drafts. Only a first version
 * counts, so nothing that a job makes can lead to another job.
 */
export class NewSkills {
  #isPolicyOn = false;
  readonly #unchecked = new Set<string>();
  readonly #due = new Set<string>();

  apply(event: PolicyEvent | CatalogueEvent | ImpactEvent | ScenarioEvent): void {
    if (event.type === "PolicySet") {
      this.#isPolicyOn = event.data.policy.draftExamples ?? false;
      if (!this.#isPolicyOn) {
        this.#unchecked.clear();
        this.#due.clear();
      }
    } else if (event.type === "SkillVersioned" && this.#isPolicyOn) {
      const { name, number, cause, fields } = event.data;
      if (number === 1 && cause !== "seed" && needsExamples(fields)) this.#unchecked.add(name);
    } else if (event.type === "ImpactChecked") {
      // A check waits for the end of an import, so all of its skills fall due together.
      for (const { name } of event.data.versions) {
        if (this.#unchecked.delete(name)) this.#due.add(name);
      }
    }
  }

  /** After a restart, replaying the log also lists skills that already have a job, until `settle`. */
  due(): string[] {
    return [...this.#due].sort();
  }

  /** Call it for the skills that have their job, or need none. */
  settle(names: Iterable<string>): void {
    for (const name of names) this.#due.delete(name);
  }
}
