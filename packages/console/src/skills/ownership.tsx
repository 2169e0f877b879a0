import "./ownership.css";
import { VisuallyHidden } from "@mantine/core";
import type { Facet, SkillOwnership } from "@skillplane/contracts";
import { GitBranch, Users } from "lucide-react";
import type { ReactNode } from "react";
import { useRead } from "../api/hooks.ts";
import { useParam } from "../ui/use-param.ts";
import { FacetSelect } from "./facet-select.tsx";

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

/** A facet counts skills, which the page that is filtered may not list. */
function uncounted({ value }: Facet): { value: string } {
  return { value };
}
