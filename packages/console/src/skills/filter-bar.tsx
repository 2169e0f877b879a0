import { Group, SegmentedControl, Stack } from "@mantine/core";
import { type SkillLifecycle, skillLifecycle } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { useRead } from "../api/hooks.ts";
import { SearchInput } from "../ui/search-input.tsx";
import { useParam, useTypedParam } from "../ui/use-param.ts";
import { FacetSelect } from "./facet-select.tsx";
import { type OwnershipFilter, useOwnershipFilter } from "./ownership.tsx";

const STATUSES = { active: "Active", archived: "Archived", all: "All" };
type Status = keyof typeof STATUSES;

interface ListFilter extends OwnershipFilter {
  query: string;
  status: Status;
  category: string | undefined;
  tag: string | undefined;
  lifecycle: string | undefined;
}

export function useFilter(): ListFilter {
  const [params] = useSearchParams();
  return {
    ...useOwnershipFilter(),
    query: params.get("q")?.trim() ?? "",
    status: (params.get("status") ?? "active") as Status,
    category: params.get("category") ?? undefined,
    tag: params.get("tag") ?? undefined,
    lifecycle: params.get("lifecycle") ?? undefined,
  };
}

export function FilterBar({ lifecycles }: { lifecycles: SkillLifecycle[] }): ReactNode {
  const { status } = useFilter();
  const [typed, type] = useTypedParam("q");
  const [, setStatus] = useParam("status");
  const facets = useRead("getCatalogueFacets", { status, limit: 500 }, { keepPrevious: true }).data;
  const stages = skillLifecycle.options.map((value) => ({
    value,
    count: lifecycles.filter((each) => each === value).length,
  }));

  return (
    <Stack gap="xs">
      <Group gap="xs">
        <SearchInput label="Search skills" value={typed} onChange={type} />
        <SegmentedControl
          aria-label="Status"
          size="sm"
          value={status}
          onChange={setStatus}
          data={Object.entries(STATUSES).map(([value, label]) => ({
            value,
            label: `${label} ${facets?.counts[value as Status].toLocaleString() ?? ""}`,
          }))}
        />
      </Group>
      <Group gap="xs">
        <FacetSelect name="team" facets={facets?.teams} />
        <FacetSelect name="source" facets={facets?.sources} />
        <FacetSelect name="category" facets={facets?.categories} />
        <FacetSelect name="tag" facets={facets?.tags} />
        <FacetSelect name="lifecycle" facets={stages} />
      </Group>
    </Stack>
  );
}
