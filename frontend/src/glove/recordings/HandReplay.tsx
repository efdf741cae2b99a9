import { Group, Paper, SimpleGrid, Slider, Stack, Text } from "@mantine/core";
import { bisectCenter } from "d3-array";
import { type ReactNode, useState } from "react";

import { api, http } from "@/core/api/client";
import type { RepetitionOutput, SkillReport } from "@/core/api/schema";
import { type ReplayClock, useClock } from "@/core/replay/clock";
import { useWindow, windowAt } from "@/core/replay/windows";
import { FailureNotice } from "@/core/ui/Notice";
import { HandView, type Viewpoint } from "@/glove/hand/HandView";
import { useTasks } from "@/sessions/tasks/queries";

import { indexAt } from "./repetitions";

interface Props {
  clock: ReplayClock;
  recordingId: string;
  analysisId: string;
  taskId: string;
  repetitions: RepetitionOutput[];
  handedness: SkillReport["handedness"];
  markedFinger: Viewpoint["markedFinger"];
}

/** The subject's hand beside the task's example, which is stretched to each repetition's length. */
export default function HandReplay({
  clock,
  recordingId,
  analysisId,
  taskId,
  repetitions,
  handedness,
  markedFinger,
}: Props) {
  const [turnDeg, setTurn] = useState(35);
  const { data: poses, error } = useWindow(
    useClock(clock, ({ time }) => windowAt(time)),
    {
      key: ["poses", analysisId],
      duration: clock.duration,
      fetch: (query) =>
        http.GET("/api/v1/recordings/{recording_id}/poses", {
          params: { path: { recording_id: recordingId }, query },
        }),
    },
  );
  const { data: example } = api.useQuery("get", "/api/v1/tasks/{task_id}/example/poses", {
    params: { path: { task_id: taskId } },
  });
  // Until an example is published, staff are shown the latest expert in its place.
  const published = useTasks().data?.find(({ id }) => id === taskId)?.example_session_id;
  const view = { clock, turnDeg, mirrored: handedness === "left", markedFinger };

  function phaseAt(time: number) {
    const repetition = repetitions[indexAt(repetitions, time)];
    return repetition ? (time - repetition.start_s) / (repetition.end_s - repetition.start_s) : 0;
  }

  if (error) return <FailureNotice error={error} />;
  if (poses === null) {
    return (
      <Text size="sm" c="dimmed">
        There is no 3D hand, since no sensor in this file is known to measure a finger's bend.
      </Text>
    );
  }
  return (
    <Stack gap="xs">
      <SimpleGrid cols={2} spacing="xs">
        <Stage title="This session">
          <HandView
            {...view}
            label="3D hand of this session"
            colour={0x5b9bd5}
            poses={poses}
            rowAt={(time) => bisectCenter(poses?.time_s ?? [], time)}
          />
        </Stage>
        <Stage title={example && !published ? "The latest expert" : "The task's example"}>
          {example ? (
            <HandView
              {...view}
              label="3D hand of the example"
              colour={0x45b0a5}
              poses={example}
              rowAt={(time) => Math.round(phaseAt(time) * (example.time_s.length - 1))}
            />
          ) : (
            example === null && (
              <Text size="sm" c="dimmed" p="sm">
                No example has been published for this task yet.
              </Text>
            )
          )}
        </Stage>
      </SimpleGrid>
      <Group gap="xs">
        <Text size="xs" c="dimmed" flex="1 1 18rem">
          {example && "The example is stretched to keep pace. "}
          {poses?.calibrated === false &&
            "The glove was not calibrated, so the pattern is true and the angles are not."}
        </Text>
        <Group gap="xs">
          <Text size="xs" fw={600} aria-hidden>
            Turn
          </Text>
          <Slider
            w={160}
            size="sm"
            thumbLabel="Turn the hands"
            label={null}
            min={-180}
            max={180}
            step={5}
            value={turnDeg}
            onChange={setTurn}
          />
        </Group>
      </Group>
    </Stack>
  );
}

function Stage({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Paper bg="gray.0" withBorder>
      <Text size="xs" fw={600} px="sm" pt="xs">
        {title}
      </Text>
      {children}
    </Paper>
  );
}
