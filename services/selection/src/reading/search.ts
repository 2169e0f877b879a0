import { NoVector } from "@skillplane/encoder";
import { scorerOf, similarSkills } from "@skillplane/selector";
import { type Handlers, numericCursor, type Platform } from "@skillplane/service-kit";
import type { Live } from "../live/live.ts";
import type { Meaning } from "../meaning/meaning.ts";
import { fallbackWarning } from "../meaning/query-vectors.ts";
import { Candidates } from "../selecting/candidates.ts";

export function searchHandlers(
  { fallbacks }: Platform,
  live: Live,
  meaning: Meaning,
): Handlers<"search"> {
  return {
    search: async ({ query, category, tag, limit, cursor, agent, after }, { tenant }) => {
      const start = numericCursor(cursor) ?? 0;
      const indexed = await live.at(tenant, after);
      const candidates = new Candidates(indexed, { agent, pinned: [], kept: [], carry: [] });
      // A blank query lists every skill.
      const queryVectors =
        query.trim() === "" ? undefined : meaning.forRequest(indexed, { message: query });
      if (queryVectors) {
        await candidates.load();
        await queryVectors.wait(() => candidates.snapshot().substitutes);
      }

      const { source, substitutes } = candidates.snapshot();
      const found = queryVectors?.lookup(substitutes);
      if (found instanceof NoVector) fallbacks.count(found.reason);
      const vectors = found instanceof NoVector ? undefined : found;
      const { search } = indexed.lineups.of({ agent }) ?? indexed;
      const similar = similarSkills({ ...source, vectors }, query);
      const results = search.search(query, { category, tag }, similar);

      const end = start + limit;
      return {
        skills: results.slice(start, end).map(({ skill, score }) => ({ ...skill, score })),
        nextCursor: end < results.length ? String(end) : undefined,
        scorer: scorerOf(vectors),
        warnings: found instanceof NoVector ? [fallbackWarning(found)] : [],
      };
    },
  };
}
