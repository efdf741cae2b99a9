import { Anchor, NativeSelect, SimpleGrid } from "@mantine/core";
import { Link } from "react-router";

import { api } from "@/core/api/client";
import { formatDay } from "@/core/ui/format";
import { Loaded } from "@/core/ui/Loaded";
import { Notice } from "@/core/ui/Notice";
import { Section } from "@/core/ui/Section";
import { useFilters } from "@/core/ui/urlParams";
import { SubjectSelect } from "@/people/subjects/SubjectSelect";

import { OverlayFigure } from "./OverlayFigure";

export function TraineeFigure({ taskId }: { taskId: string }) {
  const [{ trainee, session }, setFilters] = useFilters<"trainee" | "session">();
  const query = api.useQuery(
    "get",
    "/api/v1/tasks/{task_id}/figures/{subject_id}",
    {
      params: {
        path: { task_id: taskId, subject_id: trainee ?? "" },
        query: { session_id: session },
      },
    },
    { enabled: Boolean(trainee) },
  );
  const shown = query.data;
  return (
    <Section
      title="One trainee over the experts"
      lead="Where a trainee's movement leaves the experts', by sensor and phase."
      actions={
        shown?.session_id && (
          <Anchor component={Link} to={`/sessions/${shown.session_id}`} size="sm">
            Open this session's report
          </Anchor>
        )
      }
    >
      <SimpleGrid cols={{ base: 1, sm: 2 }} maw={736}>
        <SubjectSelect
          label="Trainee"
          clearable
          value={trainee ?? null}
          onChange={(subject) => setFilters({ trainee: subject?.id, session: null })}
        />
        {shown?.session_id && (
          <NativeSelect
            label="Session"
            data={shown.sessions.map(({ id, performed_on }, place, all) => ({
              value: id,
              label: `Session ${all.length - place} · ${formatDay(performed_on)}`,
            }))}
            value={shown.session_id}
            onChange={(event) => setFilters({ session: event.target.value })}
          />
        )}
      </SimpleGrid>
      {trainee && (
        <Loaded query={query}>
          {({ overlay, reason, subject, left_handed }) =>
            overlay ? (
              <OverlayFigure
                overlay={overlay}
                name={subject.name || subject.code}
                mirrored={left_handed}
              />
            ) : (
              <Notice>{reason}</Notice>
            )
          }
        </Loaded>
      )}
    </Section>
  );
}
