import { Box } from "@mantine/core";
import type { ReactNode } from "react";

interface CardProps {
  title?: string;
  aside?: ReactNode;
  /** Lets a table or a list reach the card's edges. */
  flush?: boolean;
  children: ReactNode;
}

export function Card({ title, aside, flush, children }: CardProps): ReactNode {
  return (
    <section className="card" aria-label={title}>
      {title && (
        <div className="card-head">
          <h2>{title}</h2>
          {aside}
        </div>
      )}
      <Box p={flush ? 0 : "md"}>{children}</Box>
    </section>
  );
}
