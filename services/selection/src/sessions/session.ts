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

/** What people and runtimes set. A selection never changes it. */
export interface Settings {
  mode: SelectionMode;
  pinned: string[];
  disabled: string[];
  enabled: string[];
}

export interface PromptedSkill {
  name: string;
  ref: string;
  loaded: boolean;
  /** How many more turns it is carried. Pinned skills and dependencies need none. */
  turnsLeft: number;
}

export interface Session {
  id: string;
  settings: Settings;
  /** The skills in the last prompt, in its order. */
  turn: PromptedSkill[];
  updatedAt: Date | undefined;
}

export function newSession(id: string, { enabled }: SessionDefaults): Session {
  const settings: Settings = { mode: "auto", pinned: [], disabled: [], enabled };
  return { id, settings, turn: [], updatedAt: undefined };
}

export function mergeRequest(request: SelectRequest, session?: Session): TurnRequest {
  const { message, session: id, explain, after, mode, ...asked } = request;
  const own = { ...asked, mode: mode ?? "auto", kept: [] };
  if (!session) return own;

  const { settings, turn } = session;
  return {
    ...own,
    mode: mode ?? settings.mode,
    pinned: [...own.pinned, ...settings.pinned, ...settings.enabled],
    carry: [...own.carry, ...carriedRefs(session)],
    disabled: [...own.disabled, ...settings.disabled],
    kept: turn.map(({ ref }) => ref),
  };
}

export function afterTurn(session: Session, selected: readonly SelectedSkill[]): Session {
  function turnsLeft({ name, via }: SelectedSkill): number {
    if (via === "explicit" || via === "scored") return CARRIED_TURNS;
    if (via !== "carried") return 0;
    return (session.turn.find((skill) => skill.name === name)?.turnsLeft || CARRIED_TURNS) - 1;
  }

  const kept = session.turn.map(({ ref }) => ref);
  const turn = inPromptOrder(selected, kept).map((skill) => ({
    name: skill.name,
    ref: skill.ref,
    loaded: skill.loaded,
    turnsLeft: turnsLeft(skill),
  }));
  return { ...session, turn };
}

export function configure(session: Session, given: Partial<Settings>): Session {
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

export function describeSession(session: Session): SessionInfo {
  const { id, settings, turn, updatedAt } = session;
  const loaded = turn.filter((skill) => skill.loaded).map(({ name }) => name);
  return {
    session: id,
    ...settings,
    loaded: settings.enabled.filter((name) => loaded.includes(name)),
    carried: carriedRefs(session),
    updatedAt: updatedAt?.toISOString() ?? null,
  };
}

function carriedRefs({ turn }: Session): string[] {
  return turn.filter(({ turnsLeft }) => turnsLeft > 0).map(({ ref }) => ref);
}

function without(names: readonly string[], unwanted: readonly string[]): string[] {
  return names.filter((name) => !unwanted.includes(name));
}
