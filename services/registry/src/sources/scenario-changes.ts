import { predecessorsOf, type Skill, type SkillLookup } from "@skillplane/catalogue";
import {
  isFromReport,
  type Recorded,
  SCENARIOS_CATEGORY,
  type ScenarioChanges,
  type ScenarioEvent,
  type SkillEvent,
} from "@skillplane/contracts";
import type { Platform } from "@skillplane/service-kit";
import { labelOf } from "@skillplane/skill-format";

/** From the streams that calibration writes. Only ids and labels are taken, and no message. */
export async function readScenarioChanges(
  { events }: Platform,
  tenant: string,
  skills: SkillLookup,
  skill: Skill,
): Promise<ScenarioChanges> {
  const streamOf = ({ name }: Skill): Promise<Recorded<ScenarioEvent>[]> =>
    events.read<ScenarioEvent>(`${SCENARIOS_CATEGORY}/${tenant}/${name}`);
  const predecessors = predecessorsOf(skills, skill);
  const streams = [await streamOf(skill)];
  for (const former of predecessors) {
    const life = await events.read<SkillEvent>(`skill/${tenant}/${former.name}`);
    streams.push(carriedOver(former, life, await streamOf(former)));
  }

  const all = streams.flat();
  return {
    names: [skill, ...predecessors].map(({ name }) => name),
    added: all.flatMap(({ data }) => ("scenarios" in data ? data.scenarios.map(labelOf) : [])),
    removed: all.flatMap(({ data }) => ("id" in data ? data.id : [])),
  };
}

/** A former name's events count until it is archived. After that, only removals of reported ones do. */
function carriedOver(
  former: Skill,
  life: Recorded<SkillEvent>[],
  stream: Recorded<ScenarioEvent>[],
): Recorded<ScenarioEvent>[] {
  const end = life.findLast(
    ({ type }) => type === "SkillArchived" || type === "SkillArchivalCancelled",
  );
  if (former.archival || !end) return stream;
  const added = stream.flatMap(({ data }) => ("scenarios" in data ? data.scenarios : []));
  const reported = new Set(added.filter(isFromReport).map(({ id }) => id));
  return stream.filter(
    ({ position, data }) => position < end.position || ("id" in data && reported.has(data.id)),
  );
}
