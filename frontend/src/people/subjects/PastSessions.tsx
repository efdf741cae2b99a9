import { Checkbox } from "@mantine/core";

import { api } from "@/core/api/client";
import type { SubjectOutput } from "@/core/api/schema";

interface Props {
  /** As saved, with the level that is about to be replaced. */
  subject: SubjectOutput;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

/** Asks whether a new level is a promotion, or mends a mistake. */
export function PastSessions({ subject: { id, level }, checked, onChange }: Props) {
  const sessions = api.useQuery("get", "/api/v1/sessions", {
    params: { query: { subject_id: id, limit: 1 } },
  });
  if (!sessions.data?.total) return null;
  return (
    <Checkbox
      label="Correct their past sessions too"
      description={`Sessions with ${level ? `the level ${level}, or with none,` : "no level"} get the new one. Leave this off if the person has since improved. A skill model that learnt the old level will ask to be trained again.`}
      checked={checked}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
  );
}
