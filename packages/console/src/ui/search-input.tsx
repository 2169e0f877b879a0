import { Kbd, TextInput } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { Search } from "lucide-react";
import { type ReactNode, useRef } from "react";

interface SearchInputProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

export function SearchInput({ label, value, onChange }: SearchInputProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useHotkeys([["/", () => input.current?.focus()]]);
  return (
    <TextInput
      ref={input}
      type="search"
      flex="4 1 14rem"
      aria-label={label}
      placeholder={label}
      leftSection={<Search />}
      rightSection={!value && <Kbd size="xs">/</Kbd>}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
