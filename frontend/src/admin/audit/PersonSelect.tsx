import { Select } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import { http, WHOLE_LIST } from "@/core/api/client";
import type { Named } from "@/core/api/schema";
import { namedOptions } from "@/core/ui/options";

const PEOPLE = "/api/v1/audit-events/people";

async function everyone() {
  const people: Named[] = [];
  for (;;) {
    const query = { ...WHOLE_LIST.params.query, offset: people.length };
    const { data } = await http.GET(PEOPLE, { params: { query } });
    people.push(...(data?.items ?? []));
    if (!data?.items.length || people.length >= data.total) return people;
  }
}

interface Props {
  value: string | undefined;
  onChange: (accountId: string | null) => void;
}

export function PersonSelect({ value, onChange }: Props) {
  const people = useQuery({ queryKey: ["every page", PEOPLE], queryFn: everyone });
  return (
    <Select
      label="Person"
      placeholder="Everyone"
      nothingFoundMessage="Nobody has that name"
      searchable
      clearable
      clearButtonProps={{ "aria-label": "Show everyone" }}
      limit={50}
      data={namedOptions(people.data)}
      value={value ?? null}
      onChange={onChange}
    />
  );
}
