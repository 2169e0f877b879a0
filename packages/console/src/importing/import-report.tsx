import { Box, Group, Stack, Text } from "@mantine/core";
import type { ImportedSkill } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { Findings } from "../skill/findings.tsx";
import { Hint } from "../ui/hint.tsx";
import { Status } from "../ui/tag.tsx";

export function isConflict({ code }: ImportedSkill): boolean {
  return code === "name_taken";
}

interface ImportReportProps {
  skills: ImportedSkill[];
  warnings?: string[] | undefined;
}

/** Refusals first, then the skills with most findings. */
export function ImportReport({ skills, warnings = [] }: ImportReportProps): ReactNode {
  const sorted = skills.toSorted(
    (a, b) =>
      Number(b.error !== null) - Number(a.error !== null) || b.findings.length - a.findings.length,
  );
  return (
    <Box className="card rows" mah="40dvh" style={{ overflowY: "auto" }} tabIndex={0}>
      {warnings.map((warning) => (
        <Text key={warning} c="dimmed">
          {warning}
        </Text>
      ))}
      {sorted.map((skill) => (
        <Stack key={skill.source} gap={6}>
          <Group justify="space-between" wrap="nowrap">
            <Text fw={600}>{skill.name}</Text>
            <Status of={isConflict(skill) ? "conflict" : skill.status} />
          </Group>
          <Hint mt={-6}>From {skill.source.replace(/^upload\.zip\//, "")}</Hint>
          {skill.error && <Text c="dimmed">{skill.error}</Text>}
          <Findings findings={skill.findings} />
        </Stack>
      ))}
    </Box>
  );
}
