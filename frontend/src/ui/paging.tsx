import { Group, Pagination, Text } from "@mantine/core";
import { keepPreviousData } from "@tanstack/react-query";

const PAGE_SIZE = 20;

/** Keeps a list on screen while its next page or filter loads. */
export const STEADY = { placeholderData: keepPreviousData };

export function pageQuery(page: number) {
  return { limit: PAGE_SIZE, offset: (page - 1) * PAGE_SIZE };
}

interface Props {
  list: { total: number; offset: number; items: unknown[] };
  onChange: (page: number) => void;
}

export function Pager({ list: { total, offset, items }, onChange }: Props) {
  if (total === items.length) return null;
  return (
    <Group justify="space-between" p="sm">
      <Text size="sm" c="dimmed">
        {offset + 1}–{offset + items.length} of {total}
      </Text>
      <Pagination
        size="sm"
        total={Math.ceil(total / PAGE_SIZE)}
        value={offset / PAGE_SIZE + 1}
        onChange={onChange}
        getControlProps={(control) => ({ "aria-label": `${control} page` })}
      />
    </Group>
  );
}
