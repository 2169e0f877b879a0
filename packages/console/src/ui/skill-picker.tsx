import { Autocomplete, type AutocompleteProps } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { deriveName } from "@skillplane/contracts";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { useRead } from "../api/hooks.ts";

const UNCHOSEN = "Choose a skill from the list, or clear this field.";

interface SkillPickerProps
  extends Pick<AutocompleteProps, "label" | "aria-label" | "placeholder" | "required" | "w"> {
  value: string;
  onChange: (name: string) => void;
}

/**
 * Chooses one skill by searching the server, since a catalogue may hold thousands. Text that names
 * no chosen skill makes the field invalid, so that no form is sent as if the field were empty.
 */
export function SkillPicker({ value, onChange, ...field }: SkillPickerProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<string>();
  // Mantine also reports a chosen option as typed text.
  if (typed === value) setTyped(undefined);
  const [hasFocus, setFocus] = useState(false);
  const [isEntered, setEntered] = useState(false);
  const { names, isCurrent, error } = useMatchingNames(typed?.trim() ?? "");
  const spelled = deriveName(typed ?? "");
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
      data={names}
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

/** While `isCurrent` is false, the names are those of an earlier text. */
function useMatchingNames(text: string): {
  names: string[];
  isCurrent: boolean;
  error: Error | null;
} {
  const [query] = useDebouncedValue(text, 100);
  const { data, error, isPlaceholderData } = useRead(
    "search",
    { query, limit: 8 },
    { enabled: query !== "", keepPrevious: true },
  );
  if (text === "" || !data) return { names: [], isCurrent: false, error };
  const names = data.skills.map(({ name }) => name);
  return { names, isCurrent: query === text && !isPlaceholderData, error };
}
