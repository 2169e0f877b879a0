import {
  findOverlaps,
  impactOf,
  localSources,
  plainSkill,
  planSelection,
} from "@skillplane/selector";
import { scenarioOf } from "@skillplane/skill-format";
import { makeSkills, messages } from "./catalogue.ts";
import { medianMs, report, timed } from "./measure.ts";

const SKILLS = 10_000;
const SCENARIOS = 5000;
const RUNS = 3;

/** An impact check beside its selections alone, and how the search for overlaps grows. */
export async function benchImpact(): Promise<void> {
  const skills = makeSkills(SKILLS).map(({ name, description, content }) =>
    plainSkill({ name, summary: description, content }),
  );
  const sourceWith = localSources(skills);
  const current = sourceWith([]);
  const asked = messages();
  const scenarios = skills.slice(0, SCENARIOS).map(({ name }, number) => {
    const message = `${asked[number % asked.length]} for ${name.split("-")[0]}`;
    return scenarioOf(name, {
      kind: "selection",
      message,
      shouldSelect: true,
      modelLabelled: false,
    });
  });

  const alone = await medianMs(RUNS, () => {
    for (const { message } of scenarios) planSelection(current, { message });
  });
  const checks: Record<string, Record<string, number>> = { "the selections alone": { ms: alone } };
  for (const changed of [1, 500]) {
    const ms = await medianMs(RUNS, (run) => {
      const drafts = skills
        .slice(0, changed)
        .map((skill) => ({ ...skill, summary: `${skill.summary} ${asked[run]}` }));
      impactOf(current, sourceWith(drafts), scenarios);
    });
    checks[`impact of ${changed} changed`] = { ms, "÷ the selections": ms / alone };
  }
  report(`${SCENARIOS} scenarios on ${SKILLS} skills, in process`, checks);

  const searches: Record<string, Record<string, number>> = {};
  for (const size of [SKILLS / 4, SKILLS]) {
    const ms = await timed(() => findOverlaps(skills.slice(0, size)));
    searches[`${size} skills`] = { ms, "ms a skill": ms / size };
  }
  report("Overlaps", searches);
}
