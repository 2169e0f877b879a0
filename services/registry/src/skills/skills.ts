import {
  CATALOGUE_CATEGORIES,
  type Catalogue,
  type CatalogueEvent,
  Catalogues,
  checkTeam,
  describeSkill,
  evolveSkill,
  foldSkill,
  latestVersion,
  type Skill,
  skillNotFound,
} from "@skillplane/catalogue";
import {
  type FileEntry,
  orRefuse,
  type Policy,
  type Problem,
  type SkillEvent,
  type WrittenSkill,
} from "@skillplane/contracts";
import { type Follower, START } from "@skillplane/event-store";
import {
  type Actor,
  CATCH_UP_MS,
  type Outcome,
  type Platform,
  requireScope,
  within,
} from "@skillplane/service-kit";
import { whyUnusable } from "../contracts/checking.ts";
import { compatibilityRefusal } from "../contracts/compatibility.ts";
import { eventsOf } from "../gate/rules.ts";
import { policyRefusal } from "../governance/admit.ts";
import { readPolicy } from "../governance/policy.ts";
import { secretRefusal } from "../governance/secrets.ts";
import { checkOwnership, withActorsTeam } from "../teams/rules.ts";
import { Quota } from "./quota.ts";
import type { Proposal } from "./rules.ts";
import { StorageQuota } from "./storage-quota.ts";

export interface Change {
  proposal: Proposal;
  /** The bytes that a new version names. They are stored only if one is made. */
  blobs?: Uint8Array[];
  /** Stores text that looks like a secret, which the caller says is a false alarm. */
  allowSecrets?: boolean;
}

export type Propose = (skill: Skill | undefined) => Change | Promise<Change>;

interface Decided {
  events: SkillEvent[];
  blobs: Uint8Array[];
}

export interface Changed {
  /** The skill at its newest version, whether or not that is current. */
  skill: WrittenSkill;
  state: Skill;
  /** The types of the events that the change appended. */
  appended: SkillEvent["type"][];
}

/** Derived state that is updated with each event of the catalogues. */
export interface CatalogueObserver {
  /** Gets each event once it is applied, with the skill of its name before and after. */
  observe(event: CatalogueEvent, before: Skill | undefined, after: Skill | undefined): void;
}

/** Every tenant's skills. Reads come from memory, and each write appends to one skill's stream. */
export class Skills {
  readonly #platform: Platform;
  readonly #catalogues = new Catalogues();
  readonly #tenantsWithPurges = new Set<string>();
  readonly #quota: Quota;
  readonly #storage: StorageQuota;
  readonly follower: Follower;

  constructor(platform: Platform, observers: readonly CatalogueObserver[]) {
    this.#platform = platform;
    this.#quota = new Quota(this.#catalogues, platform.config.SKILLPLANE_MAX_SKILLS);
    this.#storage = new StorageQuota(platform.config.SKILLPLANE_MAX_STORAGE_MIB);
    this.follower = platform.events.follow<CatalogueEvent>({
      name: "registry.catalogue",
      categories: CATALOGUE_CATEGORIES,
      apply: (page) => {
        for (const event of page) {
          const { tenant } = event.metadata;
          const catalogue = this.#catalogues.of(tenant);
          const before = catalogue.skills.get(event.data.name);
          this.#catalogues.apply([event]);
          const after = catalogue.skills.get(event.data.name);
          if (event.type === "SkillVersionPurged") this.#tenantsWithPurges.add(tenant);
          this.#storage.observe(tenant, before, after);
          for (const observer of observers) observer.observe(event, before, after);
        }
      },
    });
  }

  /** The tenant's catalogue, with every write that was acknowledged before this call. */
  async catalogue(tenant: string): Promise<Catalogue> {
    await within(CATCH_UP_MS, this.follower.catchUp());
    return this.#catalogues.of(tenant);
  }

  /** As `catalogue`, for every tenant. */
  async catalogues(): Promise<Map<string, Catalogue>> {
    await within(CATCH_UP_MS, this.follower.catchUp());
    return new Map(this.#catalogues.tenants().map((name) => [name, this.#catalogues.of(name)]));
  }

  /** As `catalogue`, but skips the wait if the log position `after` is already applied. */
  async catalogueAt(tenant: string, after: string | undefined): Promise<Catalogue> {
    const isReached = after !== undefined && after <= this.follower.position;
    return isReached ? this.#catalogues.of(tenant) : this.catalogue(tenant);
  }

  async named(tenant: string, name: string): Promise<Skill> {
    const skill = (await this.catalogue(tenant)).skills.get(name);
    if (!skill) throw skillNotFound(name);
    return skill;
  }

  /**
   * As `change`, for a request that is about an existing skill. Another team is refused before the
   * rule runs, so it gets the same answer whatever it asked for.
   */
  changeExisting(
    actor: Actor,
    name: string,
    propose: (skill: Skill) => Change | Promise<Change>,
  ): Promise<Changed> {
    return this.change(actor, name, (skill) => {
      if (!skill) throw skillNotFound(name);
      orRefuse(checkTeam(actor, skill));
      return propose(skill);
    });
  }

  async checkRoomFor(tenant: string, names: Iterable<string>): Promise<void> {
    await this.catalogue(tenant);
    this.#quota.checkRoomFor(tenant, names);
  }

  /** What `change` would answer, refusals included. Nothing is written. */
  async preview(actor: Actor, name: string, propose: Propose): Promise<Changed> {
    const { tenant } = actor;
    const before = (await this.catalogue(tenant)).skills.get(name);
    const decided = await this.#decide(actor, before, await propose(before));
    this.#quota.checkRoomFor(tenant, [name]);
    this.#storage.check(tenant, name, filesOf(decided.events));

    const time = new Date().toISOString();
    const unrecorded = { id: "", time, position: START, metadata: { tenant, actor: actor.name } };
    const events = decided.events.map((event) => ({ ...event, ...unrecorded }));
    return changedBy({ history: events, appended: events, position: START }, before);
  }

  /** Every write to a skill: load its stream, decide with the rule `propose`, and append. */
  async change(actor: Actor, name: string, propose: Propose): Promise<Changed> {
    const { tenant } = actor;
    const { events, store } = this.#platform;

    const loaded = await events.load<SkillEvent>(`skill/${tenant}/${name}`, actor);
    if (loaded.earlierOutcome) return changedBy(loaded.earlierOutcome);
    const skill = foldSkill(loaded.history);

    const decided = await this.#decide(actor, skill, await propose(skill));

    const isNew = !skill && decided.events.length > 0;
    const cancelReservation = isNew ? this.#quota.reserve(tenant, name) : undefined;
    let releaseBytes: (() => void) | undefined;
    try {
      if (decided.events.some(isVersion)) {
        releaseBytes = await this.#reserveBytes(tenant, name, decided.events);
      }
      // The files go first, so that no event names a blob that is missing.
      const digests = await store.blobs.put(tenant, decided.blobs);
      const outcome = await events.append(loaded, decided.events, digests);
      await this.#keepFromPurge(tenant, decided.blobs);
      return changedBy(outcome);
    } catch (error) {
      cancelReservation?.();
      throw error;
    } finally {
      // Keep the bytes reserved until the catalogue counts the new version's files.
      if (releaseBytes) this.follower.catchUp().then(releaseBytes, releaseBytes);
    }
  }

  /**
   * Stores the blobs again after the append. A purge that ran between the first `put` and the
   * append saw no version that used them, and may have deleted them.
   */
  async #keepFromPurge(tenant: string, blobs: Uint8Array[]): Promise<void> {
    if (blobs.length === 0) return;
    await within(CATCH_UP_MS, this.follower.catchUp());
    if (this.#tenantsWithPurges.has(tenant)) await this.#platform.store.blobs.put(tenant, blobs);
  }

  async #reserveBytes(tenant: string, name: string, events: SkillEvent[]): Promise<() => void> {
    const files = filesOf(events);
    // Catch up before refusing, since a recent purge may have made room.
    if (!this.#storage.fits(tenant, files)) await this.catalogue(tenant);
    return this.#storage.reserve(tenant, name, files);
  }

  /** Makes a proposal's events, and checks them for ownership, secrets, policy and contracts. */
  async #decide(actor: Actor, skill: Skill | undefined, change: Change): Promise<Decided> {
    const { tenant } = actor;
    const { proposal, blobs = [], allowSecrets } = change;
    if (allowSecrets) requireScope(actor, "admin", "Allowing secrets");
    const policy = await readPolicy(this.#platform.events, tenant);
    const events = eventsOf(skill, withActorsTeam(actor, skill, orRefuse(proposal)), policy);
    orRefuse(checkOwnership(actor, skill, events));
    const secrets = await secretRefusal(this.#platform.store.blobs, {
      tenant,
      skill,
      events,
      blobs,
    });
    if (secrets && !allowSecrets) throw secrets;
    orRefuse(await refusalOf(tenant, skill, events, policy));
    return {
      events: secrets ? events.map(withSecretsAllowed) : events,
      blobs: events.some(isVersion) ? blobs : [],
    };
  }
}

/** Give `before` when `history` holds only the events that follow that state. */
function changedBy({ history, appended, position }: Outcome<SkillEvent>, before?: Skill): Changed {
  const skill = history.reduce(evolveSkill, before);
  if (!skill) throw new Error("A command left a skill without events.");
  return {
    skill: { ...describeSkill(skill, latestVersion(skill)), position },
    state: skill,
    appended: appended.map((event) => event.type),
  };
}

async function refusalOf(
  tenant: string,
  skill: Skill | undefined,
  events: SkillEvent[],
  policy: Policy,
): Promise<Problem | undefined> {
  for (const { data } of events.filter(isVersion)) {
    const refusal =
      policyRefusal(policy, data) ??
      (await whyUnusable(tenant, data.fields.contract)) ??
      (skill && compatibilityRefusal(skill, data));
    if (refusal) return refusal;
  }
  return undefined;
}

function withSecretsAllowed(event: SkillEvent): SkillEvent {
  return isVersion(event) ? { ...event, data: { ...event.data, secretsAllowed: true } } : event;
}

function filesOf(events: SkillEvent[]): FileEntry[] {
  return events.filter(isVersion).flatMap(({ data }) => data.files);
}

function isVersion(event: SkillEvent): event is Extract<SkillEvent, { type: "SkillVersioned" }> {
  return event.type === "SkillVersioned";
}
