import { Button, Checkbox, SimpleGrid } from "@mantine/core";
import { useState } from "react";

import { api } from "@/core/api/client";
import type { LeftOutSubject } from "@/core/api/schema";
import { formatCount } from "@/core/ui/format";
import { Notice } from "@/core/ui/Notice";
import { subjectLabel } from "@/people/subjects/labels";

export function BulkConsent({ leftOut }: { leftOut: LeftOutSubject[] }) {
  const [ticked, setTicked] = useState<string[]>([]);
  const everyone = leftOut.map(({ subject }) => subject.id);
  const chosen = ticked.filter((id) => everyone.includes(id));
  const record = api.useMutation("post", "/api/v1/subjects/consent", {
    onSuccess: () => setTicked([]),
  });
  return (
    <Notice
      tone="warning"
      title={`${formatCount(everyone.length, "person is", "people are")} left out for lack of consent`}
      actions={
        <>
          <Button size="xs" variant="default" onClick={() => setTicked(everyone)}>
            Tick everyone
          </Button>
          <Button
            size="xs"
            disabled={!chosen.length}
            loading={record.isPending}
            onClick={() => record.mutate({ body: { subject_ids: chosen, consent_training: true } })}
          >
            Record consent
          </Button>
        </>
      }
    >
      <Checkbox.Group
        label="Tick those who have agreed that models may learn from their data"
        value={chosen}
        onChange={setTicked}
      >
        <SimpleGrid cols={{ base: 1, sm: 2, lg: 3 }} verticalSpacing="xs" mt="xs">
          {leftOut.map(({ subject, sessions }) => (
            <Checkbox
              key={subject.id}
              value={subject.id}
              label={`${subjectLabel(subject)}, ${formatCount(sessions, "session")}`}
            />
          ))}
        </SimpleGrid>
      </Checkbox.Group>
    </Notice>
  );
}
