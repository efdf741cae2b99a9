import { Button, Checkbox, Group, Kbd, Stack, Text } from "@mantine/core";
import { clamp } from "@mantine/hooks";
import { sum } from "d3-array";
import { type ReactNode, useEffect, useRef, useState } from "react";

import { IN_FORM } from "@/core/api/cache";
import { api } from "@/core/api/client";
import type { BlindSession, RatingOutput, RubricItem } from "@/core/api/schema";
import { useKeys } from "@/core/replay/keys";
import { same } from "@/core/ui/editing";
import { FailureNotice, Notice } from "@/core/ui/Notice";
import { unlessUnsaved, useUnsaved } from "@/core/ui/unsaved";

import { RatingPlayer } from "./RatingPlayer";
import classes from "./ratings.module.css";

const POINTS = [1, 2, 3, 4, 5];
/** By the keyboard's rows: steps along the top, and errors along the bottom. */
const CHECKLIST_KEYS = "qwertyuiop";
const ERROR_KEYS = "zxcvbn";

interface Props {
  session: BlindSession;
  blind: boolean;
  /** The rater's own earlier rating, on this rubric. */
  earlier?: RatingOutput;
  actions?: ReactNode;
  onRated: (rating: RatingOutput) => void;
}

export function RatingForm({ session, blind, earlier, actions, onRated }: Props) {
  const { session_id, rubric, video_ids } = session;
  const { items, checklist: steps, critical_errors: errors } = rubric.content;
  const [points, setPoints] = useState(earlier?.points ?? items.map(() => 0));
  const [checklist, setChecklist] = useState(earlier?.checklist ?? steps.map(() => false));
  const [critical_errors, setErrors] = useState(
    earlier?.critical_errors ?? errors.map(() => false),
  );
  const [current, setCurrent] = useState(0);
  const [opened] = useState([points, checklist, critical_errors]);
  useUnsaved("rating", !same([points, checklist, critical_errors], opened));
  const rate = api.useMutation("put", "/api/v1/sessions/{session_id}/rating", {
    ...IN_FORM,
    onSuccess: onRated,
  });
  const desk = useRef<HTMLDivElement>(null);
  // The link that led to the queue would keep the focus, and take Enter for itself.
  useEffect(() => {
    if (blind) desk.current?.focus({ preventScroll: true });
  }, [blind]);
  const unscored = points.filter((each) => !each).length;
  const goTo = (place: number) => setCurrent(clamp(place, 0, items.length - 1));

  function score(place: number, value: number) {
    setPoints(points.map((each, own) => (own === place ? value : each)));
    goTo(place + 1);
  }
  function submit() {
    if (unscored) return goTo(points.indexOf(0));
    if (rate.isPending) return;
    const body = { rubric_id: rubric.id, points, checklist, critical_errors, blind };
    unlessUnsaved(() => rate.mutate({ params: { path: { session_id } }, body }), ["comment"]);
  }
  useKeys({
    ...Object.fromEntries(POINTS.map((value) => [value, () => score(current, value)])),
    arrowup: () => goTo(current - 1),
    arrowdown: () => goTo(current + 1),
    enter: submit,
  });

  return (
    <div ref={desk} className={classes.desk} tabIndex={-1} data-autofocus>
      {video_ids.length > 0 && <RatingPlayer sessionId={session_id} videoIds={video_ids} />}
      <Stack gap="sm">
        <div>
          {items.map((item, place) => (
            <Item
              key={place}
              item={item}
              value={points[place]!}
              isCurrent={place === current}
              onScore={(value) => score(place, value)}
            />
          ))}
        </div>
        <Ticks
          title="Steps done"
          labels={steps}
          keys={CHECKLIST_KEYS}
          ticked={checklist}
          onChange={setChecklist}
        />
        <Ticks
          title="Critical errors"
          labels={errors}
          keys={ERROR_KEYS}
          ticked={critical_errors}
          onChange={setErrors}
          color="red"
        />
        {critical_errors.includes(true) && (
          <Notice tone="warning">A critical error fails this attempt, whatever its total.</Notice>
        )}
        <FailureNotice error={rate.error} />
        <Group gap="xs">
          <Text size="sm" fw={600} flex="1 0 auto" aria-live="polite">
            {unscored
              ? `${unscored} left to score`
              : `Total ${sum(points)} of ${items.length * POINTS.length}`}
          </Text>
          {actions}
          <Button disabled={unscored > 0} loading={rate.isPending} onClick={submit}>
            Submit rating
          </Button>
        </Group>
      </Stack>
    </div>
  );
}

interface ItemProps {
  item: RubricItem;
  value: number;
  isCurrent: boolean;
  onScore: (value: number) => void;
}

function Item({ item: { label, anchors }, value, isCurrent, onScore }: ItemProps) {
  return (
    <div
      className={classes.item}
      role="group"
      aria-label={label}
      aria-current={isCurrent || undefined}
    >
      <Group justify="space-between" gap={4} wrap="nowrap">
        <Text size="sm" fw={600}>
          {label}
        </Text>
        <Button.Group flex="none">
          {POINTS.map((each) => (
            <Button
              key={each}
              size="xs"
              variant={each === value ? "filled" : "default"}
              aria-pressed={each === value}
              title={anchors[each - 1]}
              // Left unfocused, so that Enter and Space still submit and play after a click.
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => onScore(each)}
            >
              {each}
            </Button>
          ))}
        </Button.Group>
      </Group>
      {isCurrent &&
        anchors.map(
          (anchor, place) =>
            anchor && (
              <Text key={place} size="xs">
                <b>{place + 1}</b> {anchor}
              </Text>
            ),
        )}
    </div>
  );
}

interface TicksProps {
  title: string;
  labels: string[];
  keys: string;
  ticked: boolean[];
  color?: string;
  onChange: (ticked: boolean[]) => void;
}

function Ticks({ title, labels, keys, ticked, color, onChange }: TicksProps) {
  const toggle = (place: number) => onChange(ticked.map((each, own) => each !== (own === place)));
  useKeys(
    Object.fromEntries(
      [...keys.slice(0, labels.length)].map((key, place) => [key, () => toggle(place)]),
    ),
  );
  if (!labels.length) return null;
  return (
    <Stack gap={5} px={13} role="group" aria-label={title}>
      <Text size="sm" fw={600}>
        {title}
      </Text>
      {labels.map((label, place) => (
        <Group key={place} justify="space-between" wrap="nowrap" gap="xs">
          <Checkbox
            label={label}
            color={color}
            checked={ticked[place]}
            onChange={() => toggle(place)}
          />
          {keys[place] && (
            <Kbd size="sm" visibleFrom="md">
              {keys[place].toUpperCase()}
            </Kbd>
          )}
        </Group>
      ))}
    </Stack>
  );
}
