import { Box, Group } from "@mantine/core";
import type { SkillOwnership } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { Hint } from "../ui/hint.tsx";
import { Ownership } from "./ownership.tsx";

interface SkillRowProps {
  skill: SkillOwnership;
  /** The skill's name, unless given. */
  label?: string;
  to: string;
  aside?: ReactNode;
  children: ReactNode;
}

/** A skill in a short list, which leads to where it can be dealt with. */
export function SkillRow({ skill, label, to, aside, children }: SkillRowProps): ReactNode {
  return (
    <Group wrap="nowrap" pos="relative">
      <Box flex={1} miw={0}>
        <Group gap="0 0.625rem">
          <Link className="row-link" to={to}>
            {label ?? skill.name}
          </Link>
          <Ownership of={skill} />
        </Group>
        <Hint>{children}</Hint>
      </Box>
      {aside}
    </Group>
  );
}
