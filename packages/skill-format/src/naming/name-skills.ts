import { groupBy, isValidName, limits, type Naming, Problem } from "@skillplane/contracts";
import type { Outline } from "./outline.ts";
import { nameIn, resolveDependencies } from "./references.ts";

/** A skill that an earlier sync of the source named. */
export interface NamedEarlier extends Pick<Outline, "source" | "writtenName"> {
  /** Present if its name includes its plugin's. */
  plugin?: string | undefined;
}

export interface NamingRules {
  prefix?: string | undefined;
  /** Where two of them disagree, the later one counts. */
  earlier?: readonly NamedEarlier[];
}

export interface Named {
  name: string;
  /** Absent if the skill and its dependencies have the names that its files give them. */
  naming: Naming | undefined;
  dependsOn: string[];
}

/** By each skill's `source`. An identical copy has only the `source` of its original. */
export type Names = Map<string, Named | { copyOf: string } | Problem>;

/** One skill of the catalogue, which the tree may hold in several identical copies. */
interface Distinct {
  original: Outline;
  copies: Outline[];
  /** The plugin whose name goes before its own. */
  qualifier: string | undefined;
}

/**
 * Gives each skill of a tree its name in the catalogue, and those of its dependencies. Two different
 * skills may still get the same name, as when they are in one plugin. The caller refuses that.
 */
export function nameSkills(outlines: readonly Outline[], rules: NamingRules = {}): Names {
  const earlier = groupBy(rules.earlier ?? [], ({ writtenName }) => writtenName);
  const byWrittenName = new Map<string, Distinct[]>();
  for (const [name, namesakes] of groupBy(outlines, ({ writtenName }) => writtenName)) {
    byWrittenName.set(name, distinguish(namesakes, earlier.get(name) ?? []));
  }
  const skills = [...byWrittenName.values()].flat();
  const byQualifiedName = new Map(skills.map((skill) => [nameOf(skill, undefined), skill]));

  function referencesOf({ dependsOn, plugin }: Outline): [string, string][] {
    return dependsOn.flatMap<[string, string]>((reference) => {
      const written = nameIn(reference);
      if (written === undefined) return [];
      const sibling =
        meantFrom(plugin, byWrittenName.get(written) ?? []) ?? byQualifiedName.get(written);
      const name = sibling ? nameOf(sibling, rules.prefix) : written;
      return name !== written && isValidName(name) ? [[written, name]] : [];
    });
  }

  const names: Names = new Map();
  for (const skill of skills) {
    const { original, copies } = skill;
    for (const { source } of copies) names.set(source, { copyOf: original.source });
    names.set(original.source, named(skill, rules.prefix, referencesOf(original)));
  }
  return names;
}

/** Tells apart the skills that have one written name. None loses the name that it has. */
function distinguish(namesakes: Outline[], earlier: NamedEarlier[]): Distinct[] {
  const qualifiers = new Set(earlier.flatMap(({ plugin }) => plugin ?? []));
  const bareNameHolder = earlier.findLast(({ plugin }) => plugin === undefined)?.source;
  const wasQualified = ({ plugin }: Outline): boolean =>
    plugin !== undefined && qualifiers.has(plugin);
  const wasBare = (skill: Outline): boolean =>
    skill.source === bareNameHolder && !wasQualified(skill);

  const distinct = [...groupBy(namesakes, ({ digest }) => digest).values()].flatMap((identical) => {
    // Copies that have names of their own stay apart, so that none of those names is archived.
    const byPlugin = groupBy(identical.filter(wasQualified), ({ plugin }) => plugin);
    const originals = [
      ...identical.filter(wasBare),
      ...Array.from(byPlugin.values(), ([first]) => first as Outline),
    ];
    if (originals.length === 0) {
      originals.push(identical.find(({ plugin }) => plugin) ?? (identical[0] as Outline));
    }
    const copies = identical.filter((skill) => !originals.includes(skill));
    return originals.map((original, index) => ({ original, copies: index === 0 ? copies : [] }));
  });

  const isShared = new Set(distinct.map(({ original }) => original.plugin)).size > 1;
  return distinct.map(({ original, copies }) => {
    const isQualified = wasQualified(original) || (isShared && !wasBare(original));
    return { original, copies, qualifier: isQualified ? original.plugin : undefined };
  });
}

/** Which of these a skill of `plugin` means by their name: its own plugin's, or else the obvious one. */
function meantFrom(plugin: string | undefined, namesakes: Distinct[]): Distinct | undefined {
  if (namesakes.length === 1) return namesakes[0];
  const isInPlugin = ({ original, copies }: Distinct): boolean =>
    [original, ...copies].some((skill) => skill.plugin === plugin);
  return namesakes.find(isInPlugin) ?? namesakes.find(({ qualifier }) => qualifier === undefined);
}

function nameOf({ original, qualifier }: Distinct, prefix: string | undefined): string {
  return [prefix, qualifier, original.writtenName].filter(Boolean).join("-");
}

function named(
  skill: Distinct,
  prefix: string | undefined,
  references: [string, string][],
): Named | Problem {
  const name = nameOf(skill, prefix);
  const { writtenName, dependsOn } = skill.original;
  if (!isValidName(name)) {
    const fix = prefix ? "Shorten the prefix" : "Shorten its name or its plugin's";
    const detail = `It would be named "${name}", which is past the limit of ${limits.nameCharacters} characters. ${fix}, or leave it out with --exclude.`;
    return new Problem("invalid_input", detail, { name });
  }

  const isAsWritten = name === writtenName && references.length === 0;
  const naming = isAsWritten
    ? undefined
    : {
        name,
        writtenName,
        ...(skill.qualifier && { plugin: skill.qualifier }),
        ...(references.length > 0 && { references: Object.fromEntries(references) }),
      };
  return { name, naming, dependsOn: resolveDependencies(dependsOn, naming) };
}
