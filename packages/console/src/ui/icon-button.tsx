import { ActionIcon, Tooltip } from "@mantine/core";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface IconButtonProps {
  label: string;
  icon: LucideIcon;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({ label, icon: Icon, ...button }: IconButtonProps): ReactNode {
  return (
    <Tooltip label={label} openDelay={300} fz="xs">
      <ActionIcon aria-label={label} {...button}>
        <Icon />
      </ActionIcon>
    </Tooltip>
  );
}
