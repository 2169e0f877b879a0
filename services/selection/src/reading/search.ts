import type { SkillHead } from "@skillplane/contracts";
import { NoVector } from "@skillplane/encoder";
import { scorerOf, similarSkills } from "@skillplane/selector";
import { type Handlers, numericCursor, type Platform } from "@skillplane/service-kit";
import type { LiveIndex } from "../live/live-index.ts";
import { fallbackWarning } from "../meaning/query-vectors.ts";
import type { VectorProvider } from "../meaning/vector-provider.ts";
import { SelectableVersions } from "../selecting/selectable-versions.ts";

export function searchHandlers(
  { fallbacks }: Platform,
  live: LiveIndex,
  vectorProvider: VectorProvider,
): Handlers<"search"> {
  return {
    search: async ({ query, status, limit, cursor, agent, after, ...filter }, { tenant }) => {
      const start = numericCursor(cursor) ?? 0;
      const indexed = await live.at(tenant, after);
      const selectable = new SelectableVersions(indexed, {
        agent,
        pinned: [],
        kept: [],
        carry: [],
      });
      // A blank query lists every skill.
      const queryVectors =
        query.trim() === "" ? undefined : vectorProvider.forRequest(indexed, { message: query });
      if (queryVectors) {
        await selectable.load();
        await queryVectors.wait(() => selectable.snapshot().substitutes);
      }

      const { source, substitutes } = selectable.snapshot();
      const found = queryVectors?.lookup(substitutes);
      if (found instanceof NoVector) fallbacks.count(found.reason);
      const vectors = found instanceof NoVector ? undefined : found;
      const { search } = indexed.versionSets.of({ agent }) ?? indexed;
      const similar = similarSkills({ ...source, vectors }, query);
      const only = (skill: SkillHead): boolean => {
        if (status) return status === "all" || status === skill.status;
        return agent !== undefined || indexed.index.get(skill.name) !== undefined;
      };
      const results = search.search(query, { ...filter, only }, similar);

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
