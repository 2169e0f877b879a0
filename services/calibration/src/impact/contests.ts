import type { Contest, ContestedMessage, Overlap, SelectionScenario } from "@skillplane/contracts";
import {
  type LoadedSkill,
  messageTexts,
  planSelection,
  type VectorLookup,
} from "@skillplane/selector";
import { skillOf } from "../lookup.ts";
import type { WorkingCopy } from "../worker/working-copy.ts";

// These bound the work for one skill, and the size of the reply.
const MOST_SCENARIOS = 20;
const MOST_EXAMPLES = 3;
const LONGEST_SENTENCE = 300;
const MOST_SHOWN = 4;

/** Stricter than `Intl.Segmenter`, which ends a sentence at the dot of ".NET". */
const SENTENCE_END = /(?<=[.!?])\s|(?<=[。！？])|\n/;

type OwnMessage = Omit<ContestedMessage, "loaded">;

/** One skill's part in its contests. */
interface Contestant {
  name: string;
  /** Its own messages, each with every skill that it loads. */
  trials: ContestedMessage[];
  /** The messages that its scenarios say it should select, so it may load for them. */
  wanted: Set<string>;
}

/** Tries each skill's own messages on the whole catalogue, to see which also load its rival. */
export async function withContests(
  copy: WorkingCopy,
  overlaps: readonly Overlap[],
  vectors: VectorLookup | undefined,
): Promise<(Overlap & { contest: Contest })[]> {
  const contestants = new Map<string, Contestant>();
  for (const name of new Set(overlaps.flatMap(({ skills }) => skills))) {
    contestants.set(name, await contestantOf(copy, name, vectors));
  }
  return overlaps.map((overlap) => {
    const pair = overlap.skills.map((name) => contestants.get(name)) as [Contestant, Contestant];
    return { ...overlap, contest: contestOf(...pair) };
  });
}

async function contestantOf(
  copy: WorkingCopy,
  name: string,
  vectors: VectorLookup | undefined,
): Promise<Contestant> {
  const wanted = (await copy.scenarios.of([skillOf(copy, name)])).filter(
    (scenario): scenario is SelectionScenario =>
      scenario.kind === "selection" && scenario.shouldSelect,
  );
  const scenarios = wanted.slice(-MOST_SCENARIOS);
  const skill = copy.get(name);
  const messages = skill ? ownMessages(skill, scenarios) : [];
  if (vectors) await copy.encode({ scenarios, transient: messages.flatMap(messageTexts) });

  const source = { ...copy.source(), vectors };
  const trials = messages.map((own) => {
    const { selected } = planSelection(source, { message: own.message }).plan;
    const loaded = selected.filter(({ via }) => via === "scored").map((one) => one.name);
    return { ...own, loaded };
  });
  return { name, trials, wanted: new Set(wanted.map(({ message }) => message)) };
}

/** Most skills have no scenario or example, so two messages are made from the skill's own text. */
function ownMessages(skill: LoadedSkill, scenarios: readonly SelectionScenario[]): OwnMessage[] {
  const [opening = ""] = skill.summary.split(SENTENCE_END, 1);
  const bySource: [OwnMessage["from"], string[]][] = [
    ["scenario", scenarios.filter(({ fromReport }) => !fromReport).map(({ message }) => message)],
    ["report", scenarios.filter(({ fromReport }) => fromReport).map(({ message }) => message)],
    ["example", skill.triggers.examples.slice(0, MOST_EXAMPLES)],
    ["summary", [opening.slice(0, LONGEST_SENTENCE).toWellFormed().trim()]],
    ["name", [`help me with ${skill.name.replaceAll("-", " ")}`]],
  ];
  return distinct(
    bySource.flatMap(([from, messages]) =>
      messages.filter(Boolean).map((message) => ({ message, from, meantFor: skill.name })),
    ),
  );
}

function contestOf(first: Contestant, second: Contestant): Contest {
  const pair = [first.name, second.name];
  const contested = distinct(
    [...takenBy(second, first), ...takenBy(first, second)].sort(scenariosFirst),
  );
  return {
    tried: distinct([...first.trials, ...second.trials]).length,
    contested: contested.length,
    messages: contested
      .slice(0, MOST_SHOWN)
      .map((trial) => ({ ...trial, loaded: trial.loaded.filter((name) => pair.includes(name)) })),
  };
}

function takenBy(rival: Contestant, { trials }: Contestant): ContestedMessage[] {
  return trials.filter(({ message, loaded }) => {
    return loaded.includes(rival.name) && !rival.wanted.has(message);
  });
}

function scenariosFirst(a: OwnMessage, b: OwnMessage): number {
  const isScenario = ({ from }: OwnMessage): boolean => from === "scenario" || from === "report";
  return Number(isScenario(b)) - Number(isScenario(a));
}

function distinct<Item extends OwnMessage>(items: Item[]): Item[] {
  return items.filter(
    (item, place) => items.findIndex(({ message }) => message === item.message) === place,
  );
}
