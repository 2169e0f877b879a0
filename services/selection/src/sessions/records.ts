import type {
  RecordedOffer,
  RecordedSkill,
  ReplayDifference,
  SelectionPlan,
  SelectionRecord,
  SelectRequest,
} from "@skillplane/contracts";

type SelectedAndOffered = Pick<SelectionRecord, "selected" | "shortlist">;
type RecordBody = Omit<
  SelectionRecord,
  "id" | "session" | "time" | "traceId" | "catalogueEvent" | "request"
>;

/** A warning quotes the message only to say which `$names` in it are not skills. */
const QUOTED_NAME = /\$[^\s,]+/g;

export function recordedParts(
  { message, attachments }: SelectRequest,
  { scorer, selected, shortlist, considered, warnings }: SelectionPlan,
  keepWords: boolean,
): RecordBody {
  const parts = {
    message,
    attachments,
    attachmentCount: attachments.length,
    scorer,
    selected: selected.map((skill) => ({ ...withoutReasons(skill), reasons: skill.reasons })),
    shortlist: shortlist.map(offerOf),
    considered,
    warnings,
  };
  return keepWords ? parts : withoutWords(parts);
}

/** Attachments' names and a reason's `matched` are the user's own words, like the message. */
export function withoutWords({ message, attachments, ...rest }: RecordBody): RecordBody {
  const selected = rest.selected.map((skill) => ({
    ...skill,
    reasons: skill.reasons.map(({ matched, ...reason }) => reason),
  }));
  const warnings = rest.warnings?.map((warning) => warning.replace(QUOTED_NAME, "$…"));
  return { ...rest, selected, warnings };
}

/** The skills that only one side selected or offered, or that the two treated differently. */
export function differences(
  record: SelectedAndOffered,
  replay: SelectedAndOffered,
): ReplayDifference[] {
  const skills = [record, replay].flatMap(({ selected, shortlist = [] }) => [
    ...selected,
    ...shortlist,
  ]);
  return [...new Set(skills.map(({ name }) => name))]
    .map((name) => ({
      name,
      recorded: selectedIn(record, name),
      replayed: selectedIn(replay, name),
      recordedOffer: offeredIn(record, name),
      replayedOffer: offeredIn(replay, name),
    }))
    .filter(
      ({ recorded, replayed, recordedOffer, replayedOffer }) =>
        JSON.stringify([recorded, recordedOffer]) !== JSON.stringify([replayed, replayedOffer]),
    );
}

function selectedIn({ selected }: SelectedAndOffered, name: string): ReplayDifference["recorded"] {
  const skill = selected.find((candidate) => candidate.name === name);
  return skill ? withoutReasons(skill) : null;
}

function offeredIn({ shortlist = [] }: SelectedAndOffered, name: string): RecordedOffer | null {
  const skill = shortlist.find((candidate) => candidate.name === name);
  return skill ? offerOf(skill) : null;
}

function withoutReasons(skill: RecordedSkill): Omit<RecordedSkill, "reasons"> {
  const { name, ref, via, score, confidence, loaded } = skill;
  return { name, ref, via, score, confidence, loaded };
}

function offerOf({ name, ref, confidence }: RecordedOffer): RecordedOffer {
  return { name, ref, confidence };
}
