import { Table, VisuallyHidden } from "@mantine/core";
import type { ReactNode } from "react";

import classes from "./DataTable.module.css";

export interface Column<Row> {
  /** The column of a row's buttons has none. */
  title?: string;
  cell: (row: Row, index: number) => ReactNode;
}

interface Props<Row> {
  label: string;
  rows: readonly Row[];
  rowKey: (row: Row, index: number) => string | number;
  columns: (Column<Row> | false)[];
}

/** A table whose rows become labelled cards on a phone. The first column names the row. */
export function DataTable<Row>({ label, rows, rowKey, columns }: Props<Row>) {
  const shown = columns.filter((column) => column !== false);
  return (
    <Table aria-label={label} className={classes.table}>
      <Table.Thead>
        <Table.Tr>
          {shown.map(({ title }, place) => (
            <Table.Th key={place}>{title ?? <VisuallyHidden>Actions</VisuallyHidden>}</Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map((row, index) => (
          <Table.Tr key={rowKey(row, index)}>
            {shown.map(({ title, cell }, place) => (
              <Table.Td key={place} data-title={title}>
                {cell(row, index)}
              </Table.Td>
            ))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
