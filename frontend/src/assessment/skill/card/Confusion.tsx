import { Table } from "@mantine/core";
import { sum } from "d3-array";

import type { ModelCard } from "@/core/api/schema";
import { capitalise } from "@/core/ui/format";
import { Section } from "@/core/ui/Section";

export function Confusion({ card: { levels, confusion } }: { card: ModelCard }) {
  const names = levels.map(({ level }) => level);
  return (
    <Section
      title="Confusion matrix"
      lead="Sessions by their true level, and by the level that the model gave them."
    >
      <Table
        withColumnBorders
        withTableBorder
        layout="fixed"
        ta="center"
        verticalSpacing="lg"
        horizontalSpacing={4}
        fz="xs"
      >
        <Table.Thead>
          <Table.Tr>
            <Table.Th ta="center" py="xs">
              True level
            </Table.Th>
            {names.map((name) => (
              <Table.Th key={name} ta="center" py="xs">
                Called {name}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {confusion.map((counts, row) => (
            <Table.Tr key={row}>
              <Table.Th scope="row" ta="center">
                {capitalise(names[row] ?? "")}
              </Table.Th>
              {counts.map((count, column) => (
                <Table.Td
                  key={column}
                  fz="xl"
                  fw={row === column ? 700 : 400}
                  bg={`rgb(82 178 174 / ${(0.7 * count) / (sum(counts) || 1)})`}
                >
                  {count}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Section>
  );
}
