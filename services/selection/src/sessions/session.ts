import { hash } from "node:crypto";
import { checkEtag, etagOf } from "@skillplane/catalogue";
import type {
  SelectedSkill,
  SelectionMode,
  SelectRequest,
  SessionDefaults,
  SessionInfo,
  TurnRequest,
} from "@skillplane/contracts";
import { inPromptOrder } from "@skillplane/selector";

/** How many turns a skill is carried after the last one that named it or scored it. */
const CARRIED_TURNS = 3;
/** How many turn names are remembered. A turn's last calls can arrive after the next has begun. */
const RECENT_TURNS = 8;

/** What people and runtimes set. A selection never changes it. */
export interface SessionSettings {
  mode: SelectionMode;
  pinned: string[];
  disabled: string[];
  enabled: string[];
}

export interface SkillVersion {
  name: string;
  ref: string;
}

export interface PromptedSkill extends SkillVersion {
  loaded: boolean;
  /** How many more turns it is carried. Pinned skills and dependencies need none. */
  turnsLeft: number;
  wasCarried?: boolean;
  /** The model loaded it during the last turn. */
  wasLoadedByModel?: boolean;
}

export interface Session {
  id: string;
  settings: SessionSettings;
  /** The skills in the last prompt, in its order, and then those that the model loaded. */
  turn: PromptedSkill[];
  /** Digests of recent turns' names, so that several calls in one turn count as one. */
  recentTurns: string[];
  updatedAt: Date | undefined;
}

export function newSession(id: string, { enabled }: SessionDefaults): Session {
  const settings: SessionSettings = { mode: "auto", pinned: [], disabled: [], enabled };
  return { id, settings, turn: [], recentTurns: [], updatedAt: undefined };
}

/** Takes each field by name, since the result is recorded and must hold none of the user's text. */
export function mergeRequest(request: SelectRequest, session?: Session): TurnRequest {
  const own: TurnRequest = {
    mode: request.mode ?? "auto",
    explicit: request.explicit,
    pinned: request.pinned,
    carry: request.carry,
    disabled: request.disabled,
    kept: [],
    agent: request.agent,
    label: request.label,
    tools: request.tools,
    budget: request.budget,
    minConfidence: request.minConfidence,
  };
  if (!session) return own;

  const { settings, turn } = session;
  const carried = carriedInto(session, digestOf(session, request.turn));
  return {
    ...own,
    mode: request.mode ?? settings.mode,
    pinned: [...own.pinned, ...settings.pinned, ...settings.enabled],
    carry: [...own.carry, ...carried.map(({ ref }) => ref)],
    disabled: [...own.disabled, ...settings.disabled],
    kept: turn.map(({ ref }) => ref),
  };
}

export function afterTurn(
  session: Session,
  selected: readonly SelectedSkill[],
  turnName: string | undefined,
): Session {
  const digest = digestOf(session, turnName);
  const isRepeat = hasCounted(session, digest);
  const carried = carriedInto(session, digest);

  function turnsLeft({ name, via }: SelectedSkill): number {
    if (via === "explicit" || via === "scored") return CARRIED_TURNS;
    if (via !== "carried") return 0;
    const before = carried.find((skill) => skill.name === name);
    // The request's `carry` named this skill, and the session did not.
    if (!before) return CARRIED_TURNS - 1;
    return isRepeat ? before.turnsLeft : before.turnsLeft - 1;
  }

  const kept = session.turn.map(({ ref }) => ref);
  const turn = inPromptOrder(selected, kept).map((skill) => ({
    name: skill.name,
    ref: skill.ref,
    loaded: skill.loaded,
    turnsLeft: turnsLeft(skill),
    wasCarried: skill.via === "carried",
  }));
  if (isRepeat) return { ...session, turn: withModelLoads(turn, session.turn) };
  if (digest === undefined) return { ...session, turn };
  return { ...session, turn, recentTurns: [...session.recentTurns, digest].slice(-RECENT_TURNS) };
}

/**
 * A later call of the same turn scores the same message, and so misses again what the model has
 * loaded since. The model still has those skills, so the session keeps them.
 */
function withModelLoads(turn: PromptedSkill[], before: readonly PromptedSkill[]): PromptedSkill[] {
  return before.filter(({ wasLoadedByModel }) => wasLoadedByModel).reduce(withLoad, turn);
}

/** A version that is already in the prompt keeps its place there. */
function withLoad(turn: PromptedSkill[], { name, ref }: SkillVersion): PromptedSkill[] {
  const load = { turnsLeft: CARRIED_TURNS, wasLoadedByModel: true };
  if (!turn.some((skill) => skill.name === name)) {
    return [...turn, { name, ref, loaded: false, ...load }];
  }
  return turn.map((skill) => {
    if (skill.name !== name) return skill;
    // A pinned skill must leave the prompt when its pin goes, so a load does not carry it.
    const isCarriable = skill.turnsLeft > 0 || skill.wasCarried;
    return isCarriable ? { ...skill, ...load } : { ...skill, wasLoadedByModel: true };
  });
}

/** Carries a skill that the model loaded. Undefined if it had already loaded it in this turn. */
export function afterLoad(session: Session, skill: SkillVersion): Session | undefined {
  const present = session.turn.find(({ name }) => name === skill.name);
  if (present?.wasLoadedByModel) return undefined;
  return { ...session, turn: withLoad(session.turn, skill) };
}

/** A skill in its last carried turn stays for every call of that turn. */
function carriedInto(session: Session, digest: string | undefined): PromptedSkill[] {
  const isRepeat = hasCounted(session, digest);
  return session.turn
    .filter(({ turnsLeft, wasCarried }) => turnsLeft > 0 || (isRepeat && wasCarried))
    .filter(({ name }) => !session.settings.disabled.includes(name));
}

function hasCounted({ recentTurns }: Session, digest: string | undefined): boolean {
  return digest !== undefined && recentTurns.includes(digest);
}

/** Only a digest is stored, since a turn's name can be long, and may be the user's own words. */
function digestOf({ id }: Session, turnName: string | undefined): string | undefined {
  if (turnName === undefined) return undefined;
  return hash("sha256", JSON.stringify([id, turnName]), "base64url");
}

export function configure(session: Session, given: Partial<SessionSettings>): Session {
  const { settings } = session;
  const { mode = settings.mode, pinned = settings.pinned, disabled = settings.disabled } = given;
  return {
    ...session,
    settings: { mode, pinned, disabled, enabled: without(settings.enabled, disabled) },
    turn: session.turn.filter(({ name }) => !disabled.includes(name)),
  };
}

export function enable(session: Session, name: string): Session {
  const { enabled, disabled } = session.settings;
  if (enabled.includes(name)) return session;
  const changes = { enabled: [...enabled, name], disabled: without(disabled, [name]) };
  return {
    ...session,
    settings: { ...session.settings, ...changes },
    // It counts as loaded only once a selection has pinned it.
    turn: session.turn.map((skill) => (skill.name === name ? { ...skill, loaded: false } : skill)),
  };
}

export function disable(session: Session, name: string): Session {
  return {
    ...session,
    settings: { ...session.settings, enabled: without(session.settings.enabled, [name]) },
    turn: session.turn.filter((skill) => skill.name !== name),
  };
}

/** Applies a change only if the etag matches. It covers the settings, which no turn changes. */
export function ifUnchanged(
  etag: string | undefined,
  change: (session: Session) => Session,
): (session: Session) => Session {
  return (session) => {
    const changed = change(session);
    const actual = etagOf(session.settings);
    const stale = checkEtag({ expected: etag, actual, what: "this session" });
    if (stale && etagOf(changed.settings) !== actual) throw stale;
    return changed;
  };
}

export function describeSession(session: Session): SessionInfo {
  const { id, settings, turn, updatedAt } = session;
  const loaded = turn.filter((skill) => skill.loaded).map(({ name }) => name);
  return {
    session: id,
    ...settings,
    loaded: settings.enabled.filter((name) => loaded.includes(name)),
    carried: carriedInto(session, undefined).map(({ ref }) => ref),
    updatedAt: updatedAt?.toISOString() ?? null,
    etag: etagOf(settings),
  };
}

function without(names: readonly string[], unwanted: readonly string[]): string[] {
  return names.filter((name) => !unwanted.includes(name));
}
