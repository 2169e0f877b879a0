import { Stack, Text, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { type ReactNode, useState } from "react";
import { useRead } from "../api/hooks.ts";
import { Card } from "../ui/card.tsx";
import { PlainText } from "../ui/plain-text.tsx";
import { Loaded } from "../ui/states.tsx";
import type { SkillProps } from "./skill.ts";

export function RenderPreview({ skill: { ref } }: SkillProps): ReactNode {
  const [values, setValues] = useState<Record<string, string>>({});
  const [settled] = useDebouncedValue(values, 150);
  const variables = Object.fromEntries(Object.entries(settled).filter(([, value]) => value !== ""));
  const rendered = useRead("testRender", { ref, variables }, { keepPrevious: true });

  return (
    <Loaded query={rendered}>
      {({ content, detected }) => (
        <div className="columns with-list">
          <Card title="Variables">
            <Stack gap="sm">
              {[...detected].sort().map((name) => (
                <TextInput
                  key={name}
                  label={name}
                  onChange={({ target }) => setValues({ ...values, [name]: target.value })}
                />
              ))}
              {detected.length === 0 && (
                <Text c="dimmed">
                  The content has none. Write one as <code>{"{{ name }}"}</code>.
                </Text>
              )}
            </Stack>
          </Card>
          <Card title="What the model reads" flush>
            <PlainText>{content}</PlainText>
          </Card>
        </div>
      )}
    </Loaded>
  );
}
