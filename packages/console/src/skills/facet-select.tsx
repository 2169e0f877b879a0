import { NativeSelect } from "@mantine/core";
import type { ReactNode } from "react";
import { useParam } from "../ui/use-param.ts";

interface FacetSelectProps {
  name: string;
  facets: { value: string; count?: number }[] | undefined;
}

/** A filter that lives in the address. It is left out while there is nothing to choose. */
export function FacetSelect({ name, facets = [] }: FacetSelectProps): ReactNode {
  const [chosen, choose] = useParam(name);
  if (!chosen && facets.length === 0) return null;
  return (
    <NativeSelect
      aria-label={`Filter by ${name}`}
      w="8.25rem"
      flex="1 1 auto"
      maw="11rem"
      value={chosen}
      onChange={(event) => choose(event.target.value)}
    >
      <option value="">Any {name}</option>
      {chosen && !facets.some(({ value }) => value === chosen) && <option>{chosen}</option>}
      {facets.map(({ value, count }) => (
        <option key={value} value={value}>
          {count === undefined ? value : `${value} (${count.toLocaleString()})`}
        </option>
      ))}
    </NativeSelect>
  );
}
