import { groupBy } from "@skillplane/contracts";
import { diff3Merge } from "node-diff3";

/** A value as an edit found it, as the edit left it, and as someone else has saved it since. */
export interface Sides<Value> {
  base: Value;
  mine: Value;
  theirs: Value;
}

export type Choice = "mine" | "theirs" | "both";

/** A place that both sides changed, each in its own way. */
export interface Conflict {
  /** Made of what is in conflict, so that a choice never carries over to other text. */
  id: string;
  label: string;
  mine: string;
  theirs: string;
  canKeepBoth: boolean;
}

/** Each word takes the spaces before it, so edits of neighbouring words conflict. */
const WORDS = /[^\S\n]*\S+|\s/g;

export function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

export function mapSides<From, To>(sides: Sides<From>, map: (side: From) => To): Sides<To> {
  return { base: map(sides.base), mine: map(sides.mine), theirs: map(sides.theirs) };
}

/** A three-way merge of a form, field by field. A conflict with no choice yet gives my side. */
export class Merge {
  readonly conflicts: Conflict[] = [];
  readonly choices: Readonly<Record<string, Choice>>;

  constructor(choices: Record<string, Choice> = {}) {
    this.choices = choices;
  }

  get isResolved(): boolean {
    return this.conflicts.every(({ id }) => id in this.choices);
  }

  /** A value that is taken whole from one side. */
  value<Value>(label: string, sides: Sides<Value>, show: (value: Value) => string = String): Value {
    const side = onlyChange(sides);
    if (side) return sides[side];
    const choice = this.#choose(label, mapSides(sides, show));
    return choice === "theirs" ? sides.theirs : sides.mine;
  }

  /** Items are added and removed each on its own. Two with the same key are forms of one item. */
  list(label: string, sides: Sides<string[]>, keyOf = (item: string) => item): string[] {
    const side = onlyChange(sides);
    if (side) return sides[side];
    const groups = mapSides(sides, (items) => groupBy(items, keyOf));
    const keys = new Set([...groups.theirs.keys(), ...groups.mine.keys()]);
    return [...keys].flatMap((key) =>
      this.value(
        label,
        mapSides(groups, (group) => group.get(key) ?? []),
        (items) => items.join("\n"),
      ),
    );
  }

  /** Merges by line, and by word where both sides changed the same lines. */
  text(label: string, sides: Sides<string>): string {
    const side = onlyChange(sides);
    if (side) return sides[side];
    const { base, mine, theirs } = mapSides(sides, (text) => text.split("\n"));
    return diff3Merge(mine, base, theirs)
      .flatMap(({ ok, conflict }) => {
        if (!conflict) return ok;
        const lines = { base: conflict.o, mine: conflict.a, theirs: conflict.b };
        return this.#lines(label, lines, conflict.oIndex);
      })
      .join("\n");
  }

  #lines(label: string, lines: Sides<string[]>, start: number): string[] {
    const texts = mapSides(lines, (side) => side.join("\n"));
    const { base, mine, theirs } = mapSides(texts, (text): string[] => text.match(WORDS) ?? []);
    const regions = diff3Merge(mine, base, theirs);
    if (regions.every(({ ok }) => ok)) return [regions.flatMap(({ ok }) => ok).join("")];
    const choice = this.#choose(label, texts, start);
    return choice === "both" ? [...lines.theirs, ...lines.mine] : lines[choice];
  }

  /** `line` is given for a part of a text, and tells apart parts that read the same. */
  #choose(label: string, { mine, theirs }: Sides<string>, line?: number): Choice {
    const id = JSON.stringify([label, line, mine, theirs]);
    const canKeepBoth = line !== undefined && mine !== "" && theirs !== "";
    this.conflicts.push({ id, label, mine, theirs, canKeepBoth });
    return this.choices[id] ?? "mine";
  }
}

/** The side to take, unless each made a change of its own. */
function onlyChange({ base, mine, theirs }: Sides<unknown>): "mine" | "theirs" | undefined {
  if (isSame(mine, base)) return "theirs";
  return isSame(theirs, base) || isSame(theirs, mine) ? "mine" : undefined;
}
