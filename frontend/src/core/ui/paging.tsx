import { Group, Pagination, Text } from "@mantine/core";
import { keepPreviousData, type UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";

import type { Failure } from "@/core/api/problems";

import { Loaded } from "./Loaded";

const PAGE_SIZE = 20;

/** Keeps a list on screen while its next page or filter loads. */
export const STEADY = { placeholderData: keepPreviousData };

export function pageQuery(page: number) {
  return { limit: PAGE_SIZE, offset: (page - 1) * PAGE_SIZE };
}

export interface ListPage<Item> {
  total: number;
  offset: number;
  items: Item[];
}

interface Props {
  list: ListPage<unknown>;
  onChange: (page: number) => void;
}

export function Pager({ list: { total, offset, items }, onChange }: Props) {
  const last = Math.ceil(total / PAGE_SIZE);
  // As when the only row of the last page has been deleted.
  const pastTheEnd = total > 0 && offset >= total;
  useEffect(() => {
    if (pastTheEnd) onChange(last);
  }, [pastTheEnd, last, onChange]);
  if (total === items.length || pastTheEnd) return null;
  return (
    <Group justify="space-between" p="sm">
      <Text size="sm" c="dimmed">
        {offset + 1}–{offset + items.length} of {total}
      </Text>
      <Pagination
        size="sm"
        total={last}
        value={offset / PAGE_SIZE + 1}
        onChange={onChange}
        getControlProps={(control) => ({ "aria-label": `${control} page` })}
      />
    </Group>
  );
}

interface PagedProps<Item> {
  query: UseQueryResult<ListPage<Item>, Failure>;
  onPage: (page: number) => void;
  empty?: ReactNode;
  children: (items: Item[]) => ReactNode;
}

/** One page of a list, with the way to the others. */
export function Paged<Item>({ query, onPage, empty, children }: PagedProps<Item>) {
  return (
    <Loaded query={query}>
      {(list) =>
        list.total ? (
          <>
            {children(list.items)}
            <Pager list={list} onChange={onPage} />
          </>
        ) : (
          empty
        )
      }
    </Loaded>
  );
}
