import { groupBy } from "@skillplane/contracts";
import { nearestNeighbours } from "../meaning/neighbours.ts";
import { dot, type Vector, weightedSum } from "../meaning/vectors.ts";

const NEIGHBOURS = 10;

export interface Point {
  /** Of length 1, or 0. */
  vector: Vector;
  /** Points with different labels never share a cluster. One with none may join any. */
  label: string | null;
}

/** The mean similarity between two clusters' points at which they merge. */
export interface Thresholds {
  /** For two clusters with the same label, which is itself a sign that they belong together. */
  sameLabel: number;
  otherwise: number;
}

interface Cluster {
  places: number[];
  sum: Vector;
  label: string | null;
}

interface Link {
  from: number;
  to: number;
  similarity: number;
}

/**
 * Average-linkage clustering. It tries only the merges that near neighbours suggest, closest pair
 * first, so it takes about linear time. Gives each cluster's indexes, the most central first.
 */
export function cluster(points: readonly Point[], thresholds: Thresholds): number[][] {
  const clusterOf = points.map(
    ({ vector, label }, place): Cluster => ({ places: [place], sum: vector, label }),
  );
  for (const { from, to } of linksAmong(points)) {
    const pair = [clusterOf[from], clusterOf[to]] as [Cluster, Cluster];
    const [larger, smaller] = pair.sort((a, b) => b.places.length - a.places.length);
    if (larger === smaller || !belongTogether(larger, smaller, thresholds)) continue;
    larger.label ??= smaller.label;
    larger.sum = weightedSum([
      [larger.sum, 1],
      [smaller.sum, 1],
    ]);
    for (const place of smaller.places) {
      larger.places.push(place);
      clusterOf[place] = larger;
    }
  }
  return [...new Set(clusterOf)].map((one) => centralFirst(one, points));
}

function belongTogether(a: Cluster, b: Cluster, { sameLabel, otherwise }: Thresholds): boolean {
  const areLabelled = a.label !== null && b.label !== null;
  if (areLabelled && a.label !== b.label) return false;
  const meanSimilarity = dot(a.sum, b.sum) / (a.places.length * b.places.length);
  return meanSimilarity >= (areLabelled ? sameLabel : otherwise);
}

/** Each point's neighbours within its label and, if it has none, among all points. */
function linksAmong(points: readonly Point[]): Link[] {
  const byLabel = groupBy([...points.keys()], (place) => (points[place] as Point).label);
  if (byLabel.has(null)) byLabel.set(null, [...points.keys()]);
  return [...byLabel.values()]
    .flatMap((places) => linksWithin(places, points))
    .sort((a, b) => b.similarity - a.similarity);
}

function linksWithin(places: readonly number[], points: readonly Point[]): Link[] {
  const vectors = places.map((place) => (points[place] as Point).vector);
  return nearestNeighbours(vectors, NEIGHBOURS).flatMap((neighbours, at) =>
    neighbours.map((other) => ({
      from: places[at] as number,
      to: places[other] as number,
      similarity: dot(vectors[at] as Vector, vectors[other] as Vector),
    })),
  );
}

function centralFirst({ places, sum }: Cluster, points: readonly Point[]): number[] {
  return places
    .map((place) => ({ place, centrality: dot((points[place] as Point).vector, sum) }))
    .sort((a, b) => b.centrality - a.centrality || a.place - b.place)
    .map(({ place }) => place);
}
