import { Autocomplete, type AutocompleteProps, Group } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { deriveName, type SkillOwnership } from "@skillplane/contracts";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { useRead } from "../api/hooks.ts";
import { Ownership } from "../skills/ownership.tsx";
import { type PickerFilter, parsePickerQuery } from "./picker-query.ts";

const UNCHOSEN = "Choose a skill from the list, or clear this field.";
const HOW_TO_FILTER = "Filter with team:NAME or source:NAME";

interface SkillPickerProps
  extends Pick<AutocompleteProps, "label" | "aria-label" | "placeholder" | "required" | "w"> {
  value: string;
  onChange: (name: string) => void;
  /** Offers only the skills of this team and source, unless the text names others. */
  within?: PickerFilter;
}

/**
 * Chooses one skill by searching the server, since a catalogue may hold thousands. Text that names
 * no chosen skill makes the field invalid, so that no form is sent as if the field were empty.
 */
export function SkillPicker({ value, onChange, within, ...field }: SkillPickerProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<string>();
  // Mantine also reports a chosen option as typed text.
  if (typed === value) setTyped(undefined);
  const [hasFocus, setFocus] = useState(false);
  const [isEntered, setEntered] = useState(false);
  const { skills, isCurrent, error } = useMatchingSkills(typed?.trim() ?? "", within);
  const names = skills.map(({ name }) => name);
  const hasOwners = skills.some(({ team, source }) => team || source);
  const spelled = deriveName(parsePickerQuery(typed ?? "").words);
  const named = names.find((name) => name === spelled);
  const meant = named ?? names.find((name) => spelled !== "" && name.includes(spelled));
  const hasNoMatch = isCurrent && names.length === 0;
  const isLeftUnchosen = typed !== undefined && !hasFocus;

  function choose(name: string): void {
    setTyped(undefined);
    setEntered(false);
    onChange(name);
  }

  function type(text: string): void {
    setEntered(false);
    if (text.trim() === "") choose("");
    else setTyped(text);
  }

  function enter(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.nativeEvent.isComposing || typed === undefined) return;
    event.preventDefault();
    setEntered(true);
  }

  function leave(): void {
    setFocus(false);
    if (named) choose(named);
  }

  useEffect(() => {
    input.current?.setCustomValidity(typed === undefined ? "" : UNCHOSEN);
  }, [typed]);

  // Enter may come before the search has answered.
  useEffect(() => {
    if (isEntered && isCurrent && meant) choose(meant);
  });

  return (
    <Autocomplete
      {...field}
      ref={input}
      clearable
      clearButtonProps={{ "aria-label": "Clear" }}
      data={hasOwners ? [{ group: HOW_TO_FILTER, items: names }] : names}
      renderOption={({ option }) => {
        const skill = skills.find(({ name }) => name === option.value);
        return (
          <Group gap="0 0.625rem" miw={0}>
            {option.value}
            {skill && <Ownership of={skill} />}
          </Group>
        );
      }}
      filter={({ options }) => options}
      error={error?.message ?? (hasNoMatch ? "No skill matches" : isLeftUnchosen)}
      value={typed ?? value}
      onChange={type}
      onKeyDown={enter}
      onFocus={() => setFocus(true)}
      onBlur={leave}
      onOptionSubmit={choose}
    />
  );
}

/** While `isCurrent` is false, the skills are those of an earlier text. */
function useMatchingSkills(
  text: string,
  { team, source }: PickerFilter = {},
): { skills: SkillOwnership[]; isCurrent: boolean; error: Error | null } {
  const [settled] = useDebouncedValue(text, 100);
  const { words, filter } = parsePickerQuery(settled);
  const request = { team, source, ...filter, limit: 8 };
  const found = useRead(
    "search",
    { ...request, query: words },
    { enabled: words !== "", keepPrevious: true },
  );
  const listed = useRead("listSkills", request, { enabled: settled !== "" && words === "" });
  const { data, error, isPlaceholderData } = words === "" && settled !== "" ? listed : found;
  if (text === "" || !data) return { skills: [], isCurrent: false, error };
  return { skills: data.skills, isCurrent: settled === text && !isPlaceholderData, error };
}
