import { Select, type SelectProps } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useState } from "react";

import { api } from "@/core/api/client";
import type { SubjectOutput } from "@/core/api/schema";
import { STEADY } from "@/core/ui/paging";

import { subjectLabel } from "./labels";

interface Props extends Omit<SelectProps, "onChange" | "value"> {
  value: string | null;
  onChange: (subject: SubjectOutput | null) => void;
}

/** Searches on the server, since a lab may have more subjects than one page holds. */
export function SubjectSelect({ value, onChange, ...props }: Props) {
  const [typed, setTyped] = useState("");
  const { data: fetched } = api.useQuery(
    "get",
    "/api/v1/subjects/{subject_id}",
    { params: { path: { subject_id: value ?? "" } } },
    { enabled: Boolean(value) },
  );
  const [picked, setPicked] = useState<SubjectOutput | null>(null);
  const chosen = picked?.id === value ? picked : fetched;
  const [search] = useDebouncedValue(chosen && typed === subjectLabel(chosen) ? "" : typed, 200);
  const { data: found } = api.useQuery(
    "get",
    "/api/v1/subjects",
    { params: { query: { search } } },
    STEADY,
  );
  const subjects = found?.items ?? [];
  const offered =
    chosen && !subjects.some(({ id }) => id === chosen.id) ? [chosen, ...subjects] : subjects;

  return (
    <Select
      label="Subject"
      placeholder="Search by name or ID"
      nothingFoundMessage="No such subject"
      clearButtonProps={{ "aria-label": "Clear the subject" }}
      searchable
      selectFirstOptionOnChange
      comboboxProps={{ keepMounted: false }}
      allowDeselect={false}
      data={offered.map((subject) => ({ value: subject.id, label: subjectLabel(subject) }))}
      value={value}
      onSearchChange={setTyped}
      onChange={(id) => {
        const subject = offered.find((each) => each.id === id) ?? null;
        setPicked(subject);
        onChange(subject);
      }}
      {...props}
    />
  );
}
