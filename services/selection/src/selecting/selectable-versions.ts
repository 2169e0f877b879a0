import { resolveActive, resolveReference } from "@skillplane/catalogue";
import {
  cardOf,
  type IndexedCatalogue,
  type IndexedVersionSet,
  sourceOf,
} from "@skillplane/catalogue-index";
import { orRefuse, Problem, parseReference } from "@skillplane/contracts";
import type { LoadedSkill, PlanRequest, PlanSource } from "@skillplane/selector";
import { within } from "@skillplane/service-kit";
import { type CheckedRefs, type ConversationRefs, withoutWithdrawn } from "./withdrawn.ts";

/** How long a turn waits for any one answer from the database before it does without. */
export const TURN_WAIT_MS = 750;

const BROKEN_SHOWN = 5;

export type VersionFilter = Pick<PlanRequest, "agent" | "label"> & ConversationRefs;

/** What is in memory at one position of the catalogue. It is valid only until the next `await`. */
export interface Snapshot extends CheckedRefs {
  source: PlanSource;
  /** The versions that are scored and are not current. */
  substitutes: readonly LoadedSkill[];
  warnings: string[];
}

/** The versions that one request chooses among. The catalogue may move while it reads them. */
export class SelectableVersions {
  readonly #indexed: IndexedCatalogue;
  readonly #filter: VersionFilter;
  /** By reference. Kept here, since the catalogue's cache may evict a large version at once. */
  readonly #read = new Map<string, LoadedSkill>();
  readonly #unreadable = new Set<string>();

  constructor(indexed: IndexedCatalogue, filter: VersionFilter) {
    this.#indexed = indexed;
    this.#filter = filter;
  }

  /** Reads the database only for a version that is neither current nor recently used. */
  async load(): Promise<void> {
    const versionSet = this.#indexed.versionSets.of(this.#filter);
    if (!versionSet) return this.read(this.#superseded(this.#checkRefs().refs));
    // The snapshot warns of whatever is still missing after the wait.
    if (versionSet.unloadedCount > 0) await within(TURN_WAIT_MS, versionSet.load()).catch(() => {});
  }

  async read(versions: readonly { ref: string }[]): Promise<void> {
    await Promise.all(versions.map(({ ref }) => this.#readOne(ref)));
  }

  snapshot(): Snapshot {
    const { refs, withdrawn } = this.#checkRefs();
    const versionSet = this.#indexed.versionSets.of(this.#filter);
    if (versionSet) {
      const { source, substitutes } = versionSet;
      // A conversation keeps its skill, but at the version that the agent or the label has now.
      const byName = { ...refs, carry: refs.carry.map(bareName) };
      return { source, substitutes, refs: byName, withdrawn, warnings: warningsOf(versionSet) };
    }
    const substitutes = this.#superseded(refs).flatMap((version) => this.#inMemory(version) ?? []);
    const source = sourceOf(this.#indexed, substitutes);
    source.contentOf = (version) => this.#inMemory(version)?.content;
    const warnings = [...this.#unreadable].map(
      (ref) => `The content of ${ref} could not be read from the database.`,
    );
    return { source, substitutes, refs, withdrawn, warnings };
  }

  #checkRefs(): CheckedRefs {
    return withoutWithdrawn(this.#indexed.catalogue.skills, this.#filter);
  }

  async #readOne(ref: string): Promise<void> {
    try {
      const resolved = orRefuse(resolveReference(this.#indexed.catalogue.skills, ref));
      this.#read.set(ref, await within(TURN_WAIT_MS, this.#indexed.load(resolved)));
    } catch {
      this.#unreadable.add(ref);
    }
  }

  #inMemory(version: { name: string; ref: string }): LoadedSkill | undefined {
    return this.#read.get(version.ref) ?? this.#indexed.inMemory(version);
  }

  /** The versions that a conversation is using and that are no longer current. */
  #superseded({ kept, carry }: ConversationRefs): { name: string; ref: string }[] {
    const { catalogue, index } = this.#indexed;
    return [...new Set([...kept, ...carry])].flatMap((written) => {
      const resolved = resolveActive(catalogue.skills, written);
      if (resolved instanceof Problem) return [];
      const card = cardOf(resolved);
      return index.get(card.name)?.ref === card.ref ? [] : card;
    });
  }
}

function bareName(written: string): string {
  const reference = parseReference(written);
  return reference instanceof Problem ? written : reference.name;
}

function warningsOf({ versionSet, unloadedCount }: IndexedVersionSet): string[] {
  const { title, members, broken } = versionSet;
  const warnings = [...broken.values()]
    .slice(0, BROKEN_SHOWN)
    .map(({ message }) => `A skill of ${title} cannot be used. ${message}`);
  if (broken.size > BROKEN_SHOWN) {
    warnings.push(`Nor can ${broken.size - BROKEN_SHOWN} more of its skills.`);
  }
  if (members.size === 0) warnings.push(`There is no active skill for ${title}.`);
  if (unloadedCount > 0) {
    warnings.push(
      `The database did not give the content of ${unloadedCount} of the skills of ${title} in ` +
        "time, so those were not scored.",
    );
  }
  return warnings;
}
