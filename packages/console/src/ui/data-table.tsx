import { Button, Center, Table, VisuallyHidden } from "@mantine/core";
import type { ReactNode } from "react";
import type { Pages } from "../api/hooks.ts";
import { Loaded } from "./states.tsx";

interface TableProps<Row> {
  label: string;
  /** Each column's cell, by its heading. */
  columns: Record<string, (row: Row) => ReactNode>;
  actions?: (row: Row) => ReactNode;
  keyOf: (row: Row) => string | number;
  empty?: ReactNode;
}

export function DataTable<Row>({
  label,
  rows,
  columns,
  actions,
  keyOf,
  empty,
}: TableProps<Row> & { rows: Row[] }): ReactNode {
  if (rows.length === 0) return empty;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div className="data-table" tabIndex={0}>
      <Table aria-label={label} horizontalSpacing="md" borderColor="var(--line)">
        <Table.Thead>
          <Table.Tr>
            {Object.keys(columns).map((heading) => (
              <Table.Th key={heading}>{heading}</Table.Th>
            ))}
            {actions && (
              <Table.Th>
                <VisuallyHidden>Actions</VisuallyHidden>
              </Table.Th>
            )}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row) => (
            <Table.Tr key={keyOf(row)}>
              {Object.entries(columns).map(([heading, cell]) => (
                <Table.Td key={heading} data-heading={heading}>
                  <div>{cell(row)}</div>
                </Table.Td>
              ))}
              {actions && (
                <Table.Td align="right" py={0}>
                  {actions(row)}
                </Table.Td>
              )}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}

export function PagedTable<Row>({
  pages,
  ...table
}: TableProps<Row> & { pages: Pages<Row> }): ReactNode {
  return (
    <>
      <Loaded query={pages}>{(rows) => <DataTable rows={rows} {...table} />}</Loaded>
      <ShowMore pages={pages} />
    </>
  );
}

export function ShowMore({ pages }: { pages: Pages<unknown> }): ReactNode {
  if (!pages.hasNextPage) return null;
  return (
    <Center p="xs">
      <Button
        variant="subtle"
        loading={pages.isFetchingNextPage}
        onClick={() => pages.fetchNextPage()}
      >
        Show more
      </Button>
    </Center>
  );
}
