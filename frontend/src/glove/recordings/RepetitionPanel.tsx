import { Button, Group, Paper, Stack, Text, Title } from "@mantine/core";

import { api } from "@/core/api/client";
import { useMe } from "@/core/auth/me";
import { type ReplayClock, useClock } from "@/core/replay/clock";
import type { Zoom } from "@/core/replay/zoom";
import { capitalise, formatClock, formatCount } from "@/core/ui/format";

import type { RepetitionDraft } from "./draft";
import { addFrom, mergeWithNext, split, toggleExcluded } from "./repetitions";
import { TrimTools } from "./TrimTools";

interface Props {
  recordingId: string;
  edited: boolean;
  draft: RepetitionDraft;
  clock: ReplayClock;
  zoom: Zoom;
}

export function RepetitionPanel({ recordingId, edited, draft, clock, zoom }: Props) {
  const { isStaff } = useMe();
  const { repetitions, edit, selected, whole, words } = draft;
  const save = api.useMutation("put", "/api/v1/recordings/{recording_id}/repetitions", {
    onSuccess: draft.end,
  });
  const excluded = repetitions.filter((each) => each.excluded).length;
  const undivided = whole !== null && repetitions.length < 2;

  return (
    <Stack gap="xs">
      <Group gap="xs">
        <Title order={3}>
          {undivided
            ? "One attempt, measured whole"
            : formatCount(repetitions.length, words.one, words.many)}
          {excluded > 0 && `, ${excluded} excluded`}
        </Title>
        <Text size="xs" c="dimmed" flex="1 1 8rem">
          {edited ? "Corrected by an educator" : "Found automatically"}
        </Text>
        {isStaff && (
          <Button size="xs" variant="default" onClick={edit ? draft.end : draft.begin}>
            {edit
              ? "Discard changes"
              : whole
                ? `Trim, or mark ${words.many}`
                : "Correct repetitions"}
          </Button>
        )}
        {edit && (
          <Button
            size="xs"
            loading={save.isPending}
            onClick={() =>
              save.mutate({ params: { path: { recording_id: recordingId } }, body: edit })
            }
          >
            {whole ? "Save marks" : "Save repetitions"}
          </Button>
        )}
      </Group>
      <Group gap={6}>
        {(edit || !undivided) &&
          repetitions.map((repetition, index) => (
            <Button
              key={index}
              size="compact-sm"
              miw={34}
              variant={index === selected ? "filled" : "default"}
              td={repetition.excluded ? "line-through" : undefined}
              aria-label={`${capitalise(words.one)} ${index + 1}${repetition.excluded ? ", excluded" : ""}`}
              aria-pressed={index === selected}
              onClick={() => {
                draft.select(index);
                if (!zoom.isWhole) zoom.around(repetition);
                clock.seek(repetition.start_s);
              }}
            >
              {index + 1}
            </Button>
          ))}
      </Group>
      {whole && <TrimTools draft={draft} whole={whole} clock={clock} />}
      {edit && <Tools draft={draft} clock={clock} />}
    </Stack>
  );
}

function Tools({ draft, clock }: Pick<Props, "draft" | "clock">) {
  const { repetitions, selected, change, words } = draft;
  const current = repetitions[selected];
  const hasRoom = useClock(
    clock,
    ({ time, duration }) => addFrom(repetitions, time, duration) !== null,
  );

  function add() {
    const added = addFrom(repetitions, clock.time, clock.duration);
    if (!added) return;
    change(added.repetitions);
    draft.select(added.index);
  }
  const tools = [
    {
      label: "Split",
      possible: current,
      use: () => change(split(repetitions, selected, clock.time)),
    },
    {
      label: "Merge with next",
      possible: repetitions[selected + 1],
      use: () => change(mergeWithNext(repetitions, selected)),
    },
    {
      label: current?.excluded ? "Include" : "Exclude",
      possible: current,
      use: () => change(toggleExcluded(repetitions, selected)),
    },
    { label: "Remove", possible: current, use: () => change(repetitions.toSpliced(selected, 1)) },
    { label: `Add a ${words.one}`, possible: hasRoom, use: add },
  ];

  return (
    <Paper bg="gray.0" p="sm" withBorder>
      <Stack gap="xs">
        {current && (
          <Text size="sm" fw={600} aria-live="polite">
            {capitalise(words.one)} {selected + 1}: {formatClock(current.start_s)} to{" "}
            {formatClock(current.end_s)}
          </Text>
        )}
        <Group gap="xs">
          {tools.map(({ label, possible, use }, place) => (
            <Button key={place} size="xs" variant="default" disabled={!possible} onClick={use}>
              {label}
            </Button>
          ))}
        </Group>
        <Text size="xs" c="dimmed">
          Drag an edge on the plot, or tab to it and use the arrow keys. Split and Add work at the
          replay's position. Saving measures and scores the session again.
          {words.one === "stitch" && " Stitches divide the attempt, and never shorten it."}
        </Text>
      </Stack>
    </Paper>
  );
}
