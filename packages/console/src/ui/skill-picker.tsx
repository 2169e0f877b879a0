import { Select, type SelectProps } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { type ReactNode, useState } from "react";
import { useRead } from "../api/hooks.ts";

interface SkillPickerProps extends Pick<SelectProps, "label" | "aria-label" | "placeholder" | "w"> {
  value: string;
  onChange: (name: string) => void;
}

/** Chooses one skill by searching the server, since a catalogue may hold thousands. */
export function SkillPicker({ value, onChange, ...select }: SkillPickerProps): ReactNode {
  const [typed, setTyped] = useState("");
  const [query] = useDebouncedValue(typed.trim(), 100);
  const found = useRead(
    "search",
    { query, limit: 8 },
    { enabled: query !== "", keepPrevious: true },
  );
  const names = found.data?.skills.map(({ name }) => name) ?? [];

  return (
    <Select
      {...select}
      searchable
      clearable
      clearButtonProps={{ "aria-label": "Clear" }}
      data={[...new Set(value ? [...names, value] : names)]}
      filter={({ options }) => options}
      nothingFoundMessage={found.error?.message ?? (query ? "No skill matches" : "Type to search")}
      value={value || null}
      onSearchChange={setTyped}
      onChange={(name) => onChange(name ?? "")}
    />
  );
}
