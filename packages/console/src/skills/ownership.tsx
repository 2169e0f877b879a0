import "./ownership.css";
import { Group, VisuallyHidden } from "@mantine/core";
import type { Facet, SkillOwnership } from "@skillplane/contracts";
import { GitBranch, Users } from "lucide-react";
import type { ReactNode } from "react";
import { useRead } from "../api/hooks.ts";
import { nameIn } from "../ui/reference.tsx";
import { useParam } from "../ui/use-param.ts";
import { FacetSelect } from "./facet-select.tsx";
import { useOwnership } from "./use-ownership.ts";

/** The team that owns a skill, and the source that syncs it. */
export function Ownership({ of: { team, source } }: { of: SkillOwnership }): ReactNode {
  return (
    <>
      {team && (
        <span className="ownership" title={`Team: ${team}`}>
          <Users aria-hidden />
          <VisuallyHidden>Team:</VisuallyHidden> <span>{team}</span>
        </span>
      )}
      {source && (
        <span className="ownership" title={`Source: ${source}`}>
          <GitBranch aria-hidden />
          <VisuallyHidden>Source:</VisuallyHidden> <span>{source}</span>
        </span>
      )}
    </>
  );
}

/** For a row that knows only the skill's name, or a reference to it. */
export function OwnershipOf({ skill }: { skill: string }): ReactNode {
  const ownership = useOwnership(nameIn(skill));
  return ownership && <Ownership of={ownership} />;
}

/** A table's cell: what names the skill, and then its team and source. */
export function WithOwnership({
  skill,
  children,
}: {
  skill: string | null;
  children: ReactNode;
}): ReactNode {
  return (
    <Group gap="0 0.625rem">
      {children}
      {skill && <OwnershipOf skill={skill} />}
    </Group>
  );
}

export interface OwnershipFilter {
  team: string | undefined;
  source: string | undefined;
}

export function useOwnershipFilter(): OwnershipFilter {
  const [team] = useParam("team");
  const [source] = useParam("source");
  return { team: team || undefined, source: source || undefined };
}

/** Sets what `useOwnershipFilter` reads. */
export function OwnershipSelects(): ReactNode {
  const { teams, sources } = useRead("getCatalogueFacets", { limit: 500 }).data ?? {};
  return (
    <>
      <FacetSelect name="team" facets={teams?.map(uncounted)} />
      <FacetSelect name="source" facets={sources?.map(uncounted)} />
    </>
  );
}

/** Drops the count, which is of skills and would mislead on a page that lists other things. */
function uncounted({ value }: Facet): { value: string } {
  return { value };
}
