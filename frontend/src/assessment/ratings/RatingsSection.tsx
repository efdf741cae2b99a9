import { Button, Group, Paper, SimpleGrid, Stack, Text } from "@mantine/core";
import { IconPlayerPlayFilled } from "@tabler/icons-react";

import { api } from "@/core/api/client";
import type { CommentOutput, RatingOutput, SkillReport } from "@/core/api/schema";
import { useMe } from "@/core/auth/me";
import { showMoment } from "@/core/replay/moments";
import { confirm, openDialog } from "@/core/ui/dialogs";
import { formatClock, formatMoment } from "@/core/ui/format";
import { Notice } from "@/core/ui/Notice";
import { RowButton } from "@/core/ui/RowButton";
import { Section } from "@/core/ui/Section";
import { Stat } from "@/core/ui/Stat";
import { CommentBox } from "@/sessions/comments/CommentBox";
import { useTasks } from "@/sessions/tasks/queries";

import { describeTotal } from "./labels";
import { RatingForm } from "./RatingForm";

export function RatingsSection({ report }: { report: SkillReport }) {
  const { isStaff } = useMe();
  const { session, ratings, comments, videos } = report;
  return (
    <Section title="Ratings and comments" actions={isStaff && <OwnRating report={report} />}>
      {ratings.length ? (
        <SimpleGrid cols={{ base: 1, sm: 2 }}>
          {ratings.map((rating) => (
            <RatingCard key={rating.rater.id} rating={rating} />
          ))}
        </SimpleGrid>
      ) : (
        <Text size="sm">Nobody has rated this session yet.</Text>
      )}
      {comments.map((comment) => (
        <Comment
          key={comment.id}
          comment={comment}
          playable={videos.some(({ id, playable }) => playable && id === comment.video_id)}
        />
      ))}
      {isStaff && <CommentBox sessionId={session.id} label="Comment on the whole attempt" />}
    </Section>
  );
}

function RatingCard({ rating }: { rating: RatingOutput }) {
  const { items, checklist, critical_errors } = rating.rubric.content;
  const missed = checklist.filter((_, place) => !rating.checklist[place]);
  return (
    <Paper withBorder p="sm">
      <Stack gap={6}>
        <Stat
          label={`${rating.rater.name}, ${rating.blind ? "rated blind" : "not blind"}`}
          value={describeTotal(rating)}
        />
        {rating.failed && (
          <Notice tone="error" title="Critical error">
            {critical_errors.filter((_, place) => rating.critical_errors[place]).join(". ")}.
          </Notice>
        )}
        {items.map(({ label, anchors }, place) => (
          <Group key={place} justify="space-between" wrap="nowrap" fz="sm">
            {label}
            <Text size="sm" fw={600} flex="none">
              {rating.points[place]} of {anchors.length}
            </Text>
          </Group>
        ))}
        {checklist.length > 0 && (
          <Text size="sm" c="dimmed">
            {checklist.length - missed.length} of {checklist.length} steps done.
            {missed.length > 0 && ` Missed: ${missed.join("; ")}.`}
          </Text>
        )}
      </Stack>
    </Paper>
  );
}

function Comment({ comment, playable }: { comment: CommentOutput; playable: boolean }) {
  const me = useMe();
  const { id, author, created_at, video_id, time_s, text } = comment;
  const deletion = api.useMutation("delete", "/api/v1/comments/{comment_id}");
  const question = {
    title: "Delete this comment?",
    consequence: text,
    action: "Delete comment",
    destructive: true,
  };
  return (
    <Group gap="sm" wrap="nowrap" align="flex-start">
      {playable && time_s !== null && (
        <Button
          size="xs"
          variant="light"
          flex="none"
          aria-label={`Watch from ${formatClock(time_s)}`}
          leftSection={<IconPlayerPlayFilled size={13} />}
          onClick={() => showMoment({ file_id: video_id!, time_s })}
        >
          {formatClock(time_s)}
        </Button>
      )}
      <Stack gap={0} flex={1}>
        <Text size="sm">{text}</Text>
        <Text size="xs" c="dimmed">
          {author.name}, {formatMoment(created_at)}
        </Text>
      </Stack>
      {(me.isAdmin || me.id === author.id) && (
        <RowButton
          of={text}
          color="red"
          flex="none"
          onClick={() =>
            confirm(question, () => deletion.mutate({ params: { path: { comment_id: id } } }))
          }
        >
          Delete
        </RowButton>
      )}
    </Group>
  );
}

function OwnRating({ report: { session, ratings, videos } }: { report: SkillReport }) {
  const me = useMe();
  const own = ratings.find(({ rater }) => rater.id === me.id);
  const rubric = useTasks().data?.find(({ id }) => id === session.task.id)?.rubric;
  const withdraw = api.useMutation("delete", "/api/v1/sessions/{session_id}/rating");
  if (!rubric) return null;
  const video_ids = videos.filter(({ playable }) => playable).map(({ id }) => id);
  const open = () =>
    openDialog(
      "Rate this session (not blind)",
      (close) => (
        <RatingForm
          session={{ session_id: session.id, task: session.task, rubric, video_ids }}
          blind={false}
          earlier={own?.rubric.id === rubric.id ? own : undefined}
          onRated={close}
        />
      ),
      { size: video_ids.length ? 1100 : "lg", closeOnClickOutside: false },
    );
  const question = {
    title: "Withdraw your rating?",
    consequence: "The attempt is judged without it.",
    action: "Withdraw rating",
    destructive: true,
  };
  return (
    <>
      {own && (
        <Button
          size="xs"
          variant="subtle"
          onClick={() =>
            confirm(question, () =>
              withdraw.mutate({ params: { path: { session_id: session.id } } }),
            )
          }
        >
          Withdraw my rating
        </Button>
      )}
      <Button size="xs" variant="default" onClick={open}>
        {own ? "Change my rating" : "Rate this session"}
      </Button>
    </>
  );
}
