import { Group, NativeSelect, SegmentedControl } from "@mantine/core";
import { type Facet, type SkillLifecycle, skillLifecycle } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { useRead } from "../api/hooks.ts";
import { SearchInput } from "../ui/search-input.tsx";
import { useParam, useTypedParam } from "../ui/use-param.ts";

const STATUSES = { active: "Active", archived: "Archived", all: "All" };
type Status = keyof typeof STATUSES;

interface Filter {
  query: string;
  status: Status;
  category: string | undefined;
  tag: string | undefined;
  lifecycle: string | undefined;
}

export function useFilter(): Filter {
  const [params] = useSearchParams();
  const query = params.get("q")?.trim() ?? "";
  return {
    query,
    // A search covers active skills only.
    status: query ? "active" : ((params.get("status") ?? "active") as Status),
    category: params.get("category") ?? undefined,
    tag: params.get("tag") ?? undefined,
    lifecycle: params.get("lifecycle") ?? undefined,
  };
}

export function FilterBar({ lifecycles }: { lifecycles: SkillLifecycle[] }): ReactNode {
  const { query, status } = useFilter();
  const [typed, type] = useTypedParam("q");
  const [, setStatus] = useParam("status");
  const facets = useRead("getCatalogueFacets", { status, limit: 500 }, { keepPrevious: true }).data;
  const stages = skillLifecycle.options.map((value) => ({
    value,
    count: lifecycles.filter((each) => each === value).length,
  }));

  return (
    <Group gap="xs">
      <SearchInput label="Search skills" value={typed} onChange={type} />
      <SegmentedControl
        aria-label="Status"
        size="sm"
        disabled={query !== ""}
        value={status}
        onChange={setStatus}
        data={Object.entries(STATUSES).map(([value, label]) => ({
          value,
          label: `${label} ${facets?.counts[value as Status].toLocaleString() ?? ""}`,
        }))}
      />
      <FacetSelect name="category" facets={facets?.categories ?? []} />
      <FacetSelect name="tag" facets={facets?.tags ?? []} />
      <FacetSelect name="lifecycle" facets={stages} />
    </Group>
  );
}

function FacetSelect({ name, facets }: { name: string; facets: Facet[] }): ReactNode {
  const [chosen, choose] = useParam(name);
  return (
    <NativeSelect
      aria-label={`Filter by ${name}`}
      flex="1 1 8.25rem"
      maw="11rem"
      value={chosen}
      onChange={(event) => choose(event.target.value)}
    >
      <option value="">Any {name}</option>
      {chosen && !facets.some(({ value }) => value === chosen) && <option>{chosen}</option>}
      {facets.map(({ value, count }) => (
        <option key={value} value={value}>
          {value} ({count.toLocaleString()})
        </option>
      ))}
    </NativeSelect>
  );
}
