import { readMessages, readSkills } from "@skillplane/labelled-sets";
import { localSource, messageTexts, planSelection, skillTexts } from "@skillplane/selector";
import type { BenchSkill } from "../catalogue.ts";
import { report } from "../measure.ts";
import type { Router } from "./semantic-router.ts";
import { asLoaded, cachedVectors } from "./vectors.ts";

interface Answer {
  first: string | undefined;
  loaded: string[];
  offered: string[];
}

export function routeText({ name, description }: BenchSkill): string {
  return `${name.replaceAll("-", " ")}: ${description}`;
}

/** On `dev-work`: the typed messages that expect a skill, and people's prompts that need none. */
export async function measureQuality(router: Router, modelFolder: string): Promise<void> {
  const skills = readSkills("dev-work");
  const typed = readMessages("dev-work", "typed").filter(({ expected }) => expected?.length);
  const people = readMessages("dev-work", "people").filter(({ expected }) => !expected?.length);
  const rows = [...typed, ...people];

  const loaded = skills.map(asLoaded);
  const texts = rows.flatMap(({ query }) => messageTexts({ message: query }));
  const vectors = await cachedVectors([...loaded.flatMap(skillTexts), ...texts], modelFolder);
  const source = localSource(loaded, (text) => vectors.get(text));
  const ours = rows.map(({ query }): Answer => {
    const { plan, ranked } = planSelection(source, { message: query });
    const [loaded, offered] = [plan.selected, plan.shortlist].map((list) =>
      list.map(({ name }) => name),
    );
    return { first: ranked[0]?.name, loaded, offered };
  });

  await router.setRoutes(skills.map((skill) => ({ name: skill.name, text: routeText(skill) })));
  const choices = [];
  for (const { query } of rows) choices.push(await router.route(query));
  const peerAbove = (threshold: number) =>
    choices.map(({ name, confidence }) => ({
      first: name,
      loaded: confidence > threshold ? [name] : [],
      offered: [],
    }));

  const wrongIn = (answers: Answer[]) =>
    people.flatMap(({ fair = [] }, at) =>
      answers[typed.length + at].loaded.some((name) => !fair.includes(name))
        ? typed.length + at
        : [],
    );
  // The peer has no threshold of its own. This one is the best that it could have been given.
  const wrongConfidences = wrongIn(peerAbove(-1)).map((at) => choices[at].confidence);
  const threshold = wrongConfidences.sort((a, b) => b - a)[wrongIn(ours).length] ?? -1;

  function measures(answers: Answer[]) {
    const share = (names: (answer: Answer) => string[]) =>
      (100 *
        typed.filter(({ expected }, at) =>
          names(answers[at]).some((name) => expected.includes(name)),
        ).length) /
      typed.length;
    return {
      "typed: Hit@1": share(({ first }) => [first]),
      loaded: share(({ loaded }) => loaded),
      served: share(({ loaded, offered }) => [...loaded, ...offered]),
      "people: wrong": (100 * wrongIn(answers).length) / people.length,
    };
  }
  report(`Quality on dev-work, ${skills.length} skills (%)`, {
    Skillplane: measures(ours),
    "semantic-router, with no threshold": measures(peerAbove(-1)),
    "semantic-router, as seldom wrong as Skillplane": measures(peerAbove(threshold)),
  });
}
