import { Button, Group, Kbd, Paper, Text } from "@mantine/core";
import { IconChecks } from "@tabler/icons-react";
import { useState } from "react";
import { Link } from "react-router";

import { api } from "@/core/api/client";
import type { BlindSession, RatingOutput } from "@/core/api/schema";
import { useKeys } from "@/core/replay/keys";
import { EmptyState } from "@/core/ui/EmptyState";
import { capitalise, formatCount, formatDay } from "@/core/ui/format";
import { Loaded, Waiting } from "@/core/ui/Loaded";
import { Page } from "@/core/ui/Page";
import { STEADY } from "@/core/ui/paging";
import { Section } from "@/core/ui/Section";
import { Stat } from "@/core/ui/Stat";
import { unlessUnsaved } from "@/core/ui/unsaved";
import { useFilters } from "@/core/ui/urlParams";
import { subjectLabel } from "@/people/subjects/labels";
import { formatScore } from "@/sessions/sessions/score";
import { TaskSelect } from "@/sessions/tasks/TaskSelect";

import { describeTotal } from "./labels";
import { RatingForm } from "./RatingForm";

export default function RatingQueuePage() {
  const [{ task }, setFilters] = useFilters<"task">();
  return (
    <Page
      title="Rating queue"
      lead="Name, level and the model's score stay hidden until your rating is in."
      actions={
        <TaskSelect
          none="All tasks"
          value={task ?? ""}
          onChange={({ target }) => {
            setFilters({ task: target.value });
            target.blur();
          }}
        />
      }
    >
      <Queue key={task} taskId={task} />
    </Page>
  );
}

function Queue({ taskId }: { taskId?: string }) {
  const [skipped, setSkipped] = useState<string[]>([]);
  const [rated, setRated] = useState<string[]>([]);
  // Held apart from the list, which changes whenever a colleague rates.
  const [held, hold] = useState<BlindSession>();
  const [given, setGiven] = useState<RatingOutput>();
  const limit = Math.min(skipped.length + 5, 500);
  const queue = api.useQuery(
    "get",
    "/api/v1/rating-queue",
    { params: { query: { task_id: taskId, limit } } },
    STEADY,
  );
  const next = queue.data?.items.find(
    ({ session_id }) => ![...skipped, ...rated].includes(session_id),
  );
  if (!held && next) hold(next);

  function moveOn() {
    if (!held) return;
    if (given) setRated([...rated, held.session_id]);
    else setSkipped([...skipped, held.session_id]);
    hold(undefined);
    setGiven(undefined);
  }
  const skip = () => unlessUnsaved(moveOn, ["rating", "comment"]);
  useKeys(given ? { enter: moveOn } : { s: skip });

  if (held && given) return <Revealed session={held} rating={given} onNext={moveOn} />;
  return (
    <Loaded query={queue}>
      {({ total }) =>
        held ? (
          <Section
            title={held.task.name}
            actions={
              <Text size="sm" c="dimmed">
                {formatCount(total, "attempt")} waiting
              </Text>
            }
          >
            <RatingForm
              key={held.session_id}
              session={held}
              blind
              onRated={setGiven}
              actions={
                <Button
                  variant="default"
                  aria-keyshortcuts="S"
                  rightSection={
                    <Kbd size="xs" visibleFrom="md">
                      S
                    </Kbd>
                  }
                  onClick={skip}
                >
                  Skip
                </Button>
              }
            />
          </Section>
        ) : queue.isPlaceholderData ? (
          <Waiting />
        ) : (
          <Paper withBorder>
            <EmptyState
              icon={IconChecks}
              title={
                skipped.length ? "Only those you skipped are left" : "Nothing is waiting for you"
              }
              action={
                skipped.length > 0 && (
                  <Button variant="light" onClick={() => setSkipped([])}>
                    Go through them again
                  </Button>
                )
              }
            >
              A session joins the queue once its video can be played. Tests come first.
            </EmptyState>
          </Paper>
        )
      }
    </Loaded>
  );
}

interface Props {
  session: BlindSession;
  rating: RatingOutput;
  onNext: () => void;
}

function Revealed({ session: { session_id }, rating, onNext }: Props) {
  const report = api.useQuery("get", "/api/v1/sessions/{session_id}/report", {
    params: { path: { session_id } },
  });
  return (
    <Section title="Your rating is in">
      <Loaded query={report}>
        {({ session, skill: { score }, ratings }) => (
          <Group gap="16px 48px" align="flex-start">
            <Stat
              label="This was"
              value={subjectLabel(session.subject)}
              note={[
                capitalise(session.kind),
                formatDay(session.performed_on),
                capitalise(session.level ?? "level not known"),
              ].join(" · ")}
            />
            {[rating, ...ratings.filter(({ rater }) => rater.id !== rating.rater.id)].map(
              (each) => (
                <Stat
                  key={each.rater.id}
                  label={each === rating ? "Your total" : each.rater.name}
                  value={describeTotal(each)}
                  note={each.failed ? "Failed by a critical error" : undefined}
                />
              ),
            )}
            <Stat
              label="The model's score"
              value={score?.value == null ? "None" : formatScore(score.value, score.target)}
              note={
                score?.value == null
                  ? undefined
                  : score.target === "level"
                    ? "of 100"
                    : "Predicted rating"
              }
            />
          </Group>
        )}
      </Loaded>
      <Group gap="xs">
        <Button
          aria-keyshortcuts="Enter"
          rightSection={
            <Kbd size="xs" visibleFrom="md">
              Enter
            </Kbd>
          }
          onClick={onNext}
        >
          Next attempt
        </Button>
        <Button component={Link} to={`/sessions/${session_id}`} variant="default">
          Open the report
        </Button>
      </Group>
    </Section>
  );
}
