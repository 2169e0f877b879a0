import { TagsInput, type TagsInputProps } from "@mantine/core";
import { splitTools } from "@skillplane/contracts";
import type { ReactNode } from "react";

interface ToolsInputProps extends TagsInputProps {
  value: string[];
  onChange: (tools: string[]) => void;
}

/** Splits what is entered as `SKILL.md` does: `curl,wget` is two tools, and `Bash(a, b)` one. */
export function ToolsInput({ value, onChange, ...input }: ToolsInputProps): ReactNode {
  function change(entries: string[]): void {
    const tools = entries.flatMap((entry) => (value.includes(entry) ? entry : splitTools(entry)));
    onChange([...new Set(tools)].filter(Boolean));
  }
  return <TagsInput {...input} splitChars={["\n"]} value={value} onChange={change} />;
}
