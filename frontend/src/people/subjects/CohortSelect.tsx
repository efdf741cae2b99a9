import { NativeSelect } from "@mantine/core";

import { api, WHOLE_LIST } from "@/core/api/client";

interface Props {
  value: string | undefined;
  onChange: (cohort: string) => void;
}

export function CohortSelect({ value = "", onChange }: Props) {
  const cohorts = api.useQuery("get", "/api/v1/subjects/cohorts", WHOLE_LIST).data?.items ?? [];
  return (
    <NativeSelect
      label="Cohort"
      data={[
        { value: "", label: "All cohorts" },
        ...cohorts.map(({ name, subjects }) => ({ value: name, label: `${name} (${subjects})` })),
      ]}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
