import { isDeepStrictEqual } from "node:util";
import type {
  BindingTarget,
  Recorded,
  SkillDetails,
  SkillEvent,
  VersionRecord,
} from "@skillplane/contracts";

export interface Version extends VersionRecord {
  author: string;
  createdAt: string;
}

export interface Skill {
  name: string;
  details: SkillDetails;
  archived: boolean;
  /** Version N is at index N - 1. */
  versions: readonly Version[];
  /** Version numbers by label. */
  labels: ReadonlyMap<string, number>;
  /** Where it was bound, the latest last. */
  bindings: readonly BindingTarget[];
  createdAt: string;
  updatedAt: string;
}

export function evolveSkill(skill: Skill | undefined, event: Recorded<SkillEvent>): Skill {
  if (skill) return { ...changed(skill, event), updatedAt: event.time };
  if (event.type !== "SkillRegistered") {
    throw new Error(`Event ${event.id} (${event.type}) is about a skill that was not registered.`);
  }
  return {
    name: event.data.name,
    details: event.data.details,
    archived: false,
    versions: [],
    labels: new Map(),
    bindings: [],
    createdAt: event.time,
    updatedAt: event.time,
  };
}

function changed(skill: Skill, event: Recorded<SkillEvent>): Skill {
  switch (event.type) {
    case "SkillRegistered":
    case "SkillDetailsChanged":
      return { ...skill, details: event.data.details };
    case "SkillVersioned": {
      const { name, ...record } = event.data;
      const version = { ...record, author: event.metadata.actor, createdAt: event.time };
      return { ...skill, versions: [...skill.versions, version] };
    }
    case "SkillLabelled":
      return { ...skill, labels: new Map(skill.labels).set(event.data.label, event.data.number) };
    case "SkillBound":
      return {
        ...skill,
        bindings: [...otherBindings(skill, event.data.target), event.data.target],
      };
    case "SkillUnbound":
      return { ...skill, bindings: otherBindings(skill, event.data.target) };
    case "SkillArchived":
      return { ...skill, archived: true };
    case "SkillRestored":
      return { ...skill, archived: false };
  }
}

function otherBindings({ bindings }: Skill, target: BindingTarget): BindingTarget[] {
  return bindings.filter((bound) => !isDeepStrictEqual(bound, target));
}

export function foldSkill(history: readonly Recorded<SkillEvent>[]): Skill | undefined {
  return history.reduce<Skill | undefined>(evolveSkill, undefined);
}
