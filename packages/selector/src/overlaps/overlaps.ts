import type { Overlap } from "@skillplane/contracts";
import { nearestNeighbours } from "../meaning/neighbours.ts";
import { dot, type VectorLookup } from "../meaning/vectors.ts";
import type { LoadedSkill } from "../planning/types.ts";
import { compareNames } from "../text/order.ts";
import { type Signature, signaturesOf } from "./signature.ts";

const LEAST_SIMILARITY = 0.2;
/** The cosine of two skills that are in the same field, and do different jobs. */
const SAME_FIELD = 0.5;
const WORDS_SHOWN = 6;
/** A shared word is shown if it adds this share of what the best one does, so "use" is not. */
const LEAST_PART_SHOWN = 0.1;

// These bound the work for one skill, whatever the size of the catalogue.
const LEADING_WORDS = 16;
const NEIGHBOURS_PER_WORD = 16;
const RIVALS_PER_SKILL = 10;
/** Up to this many pairs, each of some skills is compared with every other skill. */
const MOST_EXACT_PAIRS = 500_000;

/** The pairs of skills that compete for the same messages, the closest first. */
export function findOverlaps(skills: Iterable<LoadedSkill>, vectors?: VectorLookup): Overlap[] {
  const signatures = competingSignatures(skills, vectors);
  const overlaps = new Map<string, Overlap>();
  for (const [signature, rivals] of likelyRivals(signatures)) {
    for (const rival of rivals) {
      const overlap =
        signature.name < rival.name ? overlapOf(signature, rival) : overlapOf(rival, signature);
      if (overlap) overlaps.set(overlap.skills.join(" "), overlap);
    }
  }
  return closestFirst([...overlaps.values()]);
}

/** The closest rivals of the named skills only. Each pair is listed once, a named skill first. */
export function overlapsOfSome(
  names: ReadonlySet<string>,
  skills: Iterable<LoadedSkill>,
  vectors?: VectorLookup,
): Overlap[] {
  if (names.size === 0) return [];
  const signatures = competingSignatures(skills, vectors);
  const candidates: [Signature, Signature[]][] =
    names.size * signatures.length <= MOST_EXACT_PAIRS
      ? signatures.map((signature) => [signature, signatures])
      : likelyRivals(signatures);

  const overlaps = new Map<string, Overlap>();
  for (const [own, rivals] of candidates.filter(([{ name }]) => names.has(name))) {
    const found = rivals.flatMap((rival) => (rival === own ? [] : (overlapOf(own, rival) ?? [])));
    for (const overlap of closestFirst(found).slice(0, RIVALS_PER_SKILL)) {
      const pair = overlap.skills.toSorted().join(" ");
      if (!overlaps.has(pair)) overlaps.set(pair, overlap);
    }
  }
  return closestFirst([...overlaps.values()]);
}

/** The skills that one draft would compete with. It replaces the skill of its name, if any. */
export function overlapsOf(
  draft: LoadedSkill,
  skills: Iterable<LoadedSkill>,
  vectors?: VectorLookup,
): Overlap[] {
  const others = [...skills].filter(({ name, implicit }) => implicit && name !== draft.name);
  const [own, ...rivals] = signaturesOf([draft, ...others.sort(compareNames)], vectors);
  if (!own || !draft.implicit) return [];
  return closestFirst(rivals.flatMap((rival) => overlapOf(own, rival) ?? []));
}

function competingSignatures(
  skills: Iterable<LoadedSkill>,
  vectors: VectorLookup | undefined,
): Signature[] {
  return signaturesOf([...skills].filter(({ implicit }) => implicit).sort(compareNames), vectors);
}

function likelyRivals(signatures: Signature[]): [Signature, Signature[]][] {
  return [...rivalsByWords(signatures), ...rivalsByMeaning(signatures)];
}

/** For each skill, a few others that share its most important words, at similar weights. */
function* rivalsByWords(signatures: Signature[]): Iterable<[Signature, Signature[]]> {
  const postings = new Map<string, { signature: Signature; weight: number }[]>();
  const postingsBySkill = signatures.map((signature) =>
    [...signature.words].slice(0, LEADING_WORDS).map(([term, { weight }]) => {
      const list = postings.get(term) ?? [];
      const posting = { signature, weight };
      postings.set(term, list);
      list.push(posting);
      return { list, posting };
    }),
  );
  const positions = new Map<object, number>();
  for (const list of postings.values()) {
    list.sort((a, b) => b.weight - a.weight);
    for (const [position, posting] of list.entries()) positions.set(posting, position);
  }

  for (const [index, own] of signatures.entries()) {
    const shared = new Map<Signature, number>();
    for (const { list, posting } of postingsBySkill[index] ?? []) {
      const position = positions.get(posting) ?? 0;
      const start = Math.max(0, position - NEIGHBOURS_PER_WORD);
      for (const { signature, weight } of list.slice(start, position + NEIGHBOURS_PER_WORD + 1)) {
        shared.set(signature, (shared.get(signature) ?? 0) + weight * posting.weight);
      }
    }
    shared.delete(own);
    const closest = [...shared].sort(([, a], [, b]) => b - a).slice(0, RIVALS_PER_SKILL);
    yield [own, closest.map(([rival]) => rival)];
  }
}

function rivalsByMeaning(signatures: Signature[]): [Signature, Signature[]][] {
  const vectors = signatures.flatMap(({ meaning }) => meaning ?? []);
  return nearestNeighbours(vectors, RIVALS_PER_SKILL).map((places, own) => [
    signatures[own] as Signature,
    places.map((place) => signatures[place] as Signature),
  ]);
}

/** The cosine of two skills' vectors, rescaled to be comparable with similarity in words. */
function similarityInMeaning(
  { meaning: first }: Signature,
  { meaning: second }: Signature,
): number {
  return first && second ? (dot(first, second) - SAME_FIELD) / (1 - SAME_FIELD) : 0;
}

function overlapOf(first: Signature, second: Signature): Overlap | undefined {
  const shared: { spelling: string; part: number }[] = [];
  for (const [term, { spelling, weight }] of first.words) {
    const other = second.words.get(term);
    if (other) shared.push({ spelling, part: weight * other.weight });
  }
  const inWords = shared.reduce((sum, { part }) => sum + part, 0);
  const similarity = Math.max(inWords, similarityInMeaning(first, second));
  if (similarity < LEAST_SIMILARITY) return undefined;
  shared.sort((a, b) => b.part - a.part);
  const leastPart = LEAST_PART_SHOWN * (shared[0]?.part ?? 0);
  const weightiest = shared.filter(({ part }) => part >= leastPart).slice(0, WORDS_SHOWN);
  return {
    skills: [first.name, second.name],
    similarity: Math.round(100 * similarity) / 100,
    words: weightiest.map(({ spelling }) => spelling),
  };
}

function closestFirst(overlaps: Overlap[]): Overlap[] {
  return overlaps.sort((a, b) => b.similarity - a.similarity);
}
