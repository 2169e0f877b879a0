import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Pages } from "../api/hooks.ts";
import { Card } from "../ui/card.tsx";
import { ShowMore } from "../ui/data-table.tsx";
import { Loaded } from "../ui/states.tsx";
import { Tag } from "../ui/tag.tsx";

interface ToDoCardProps<Page> {
  title: string;
  /** Whole pages, since the total is on them. */
  pages: Pages<Page>;
  empty: string;
  link?: ReactNode;
  children: (page: Page) => ReactNode[];
}

/** One kind of work: how much of it there is, and its first few items. */
export function ToDoCard<Page extends { total: number }>({
  title,
  pages,
  empty,
  link,
  children,
}: ToDoCardProps<Page>): ReactNode {
  const total = pages.data?.[0]?.total;
  return (
    <Card
      title={title}
      flush
      aside={
        <>
          {link}
          {total !== undefined && (
            <Tag tone={total > 0 ? "accent" : "plain"}>{total.toLocaleString()}</Tag>
          )}
        </>
      }
    >
      <Loaded query={pages}>
        {(loaded) => (
          <div className="rows">
            {total === 0 ? <Text c="dimmed">{empty}</Text> : loaded.flatMap(children)}
          </div>
        )}
      </Loaded>
      <ShowMore pages={pages} />
    </Card>
  );
}
