import { Checkbox, Grid, Slider, Stack, Switch, Text, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { notifications } from "@mantine/notifications";
import { useRef, useState } from "react";
import { flushSync } from "react-dom";

import { IN_FORM } from "@/core/api/cache";
import { api } from "@/core/api/client";
import type { CameraView, FrameChoice } from "@/core/api/schema";
import { useMe } from "@/core/auth/me";
import { confirm } from "@/core/ui/dialogs";
import { same } from "@/core/ui/editing";
import { Form } from "@/core/ui/Form";
import { formatClock, formatCount } from "@/core/ui/format";
import { Loaded } from "@/core/ui/Loaded";
import { Notice } from "@/core/ui/Notice";
import { useUnsaved } from "@/core/ui/unsaved";

import { type Drawing, drawingOf, isBlank, type Tool } from "./drawing";
import { DrawingBoard } from "./DrawingBoard";
import { FramePicture, type Shape } from "./FramePicture";
import { Tools } from "./Tools";

interface Props {
  view: CameraView;
  /** None while the camera has no video. */
  frame: FrameChoice | undefined;
  onFrame: (frame: FrameChoice) => void;
}

export function ViewEditor({ view, frame, onFrame }: Props) {
  // The revision that the drawing began from, so that it cannot undo a mask which it never showed.
  const [revision, setRevision] = useState(view.revision);
  const [drawing, setDrawing] = useState(drawingOf(view));
  const [handsOnly, setHandsOnly] = useInputState(view.masks.hands_only);
  const [mm, setMm] = useInputState(String(view.known_length?.mm ?? ""));
  const [tool, setTool] = useState<Tool>("blackout");
  const picture = useRef<HTMLDivElement>(null);
  const { blackouts, area, line } = drawing;
  const entered = {
    revision,
    reference_frame: frame && !isBlank(drawing) ? frame : null,
    masks: { blackouts, working_area: area, hands_only: handsOnly },
    known_length: line && { start: line[0], end: line[1], mm: Number(mm) },
  };
  const [stored, setStored] = useState<object>(entered);
  useUnsaved("view", !same(entered, stored));
  const saving = api.useMutation("put", "/api/v1/cameras/{camera_id}/view", {
    ...IN_FORM,
    onSuccess(saved, { body }) {
      setRevision(saved.revision);
      setStored({ ...body, revision: saved.revision });
      notifications.show({ message: `${saved.name} is saved.` });
    },
  });

  function add(more: Drawing) {
    flushSync(() => setDrawing(more));
    [...picture.current!.querySelectorAll<HTMLElement>(`[data-kind=${tool}]`)].at(-1)?.focus();
  }

  function save() {
    const send = () => saving.mutate({ params: { path: { camera_id: view.id } }, body: entered });
    if (!view.videos) return send();
    const consequence = `This applies to ${formatCount(view.videos, "video")}, and to all that follow. If the masks changed, none can be watched until its copy is made again, and whatever you uncovered will then be seen. If the scale changed, they are measured again.`;
    confirm({ title: `Change ${view.name}?`, consequence, action: "Apply" }, send);
  }

  return (
    <Form submitLabel="Save masks and scale" request={saving} onSubmit={save}>
      {frame && (
        <Grid gutter="lg">
          <Grid.Col span={{ base: 12, md: 8 }} ref={picture}>
            <Frame
              key={frame.video_id}
              revision={view.revision}
              {...{ frame, onFrame, tool, drawing }}
              onChange={setDrawing}
            />
          </Grid.Col>
          <Grid.Col span={{ base: 12, md: 4 }}>
            <Stack>
              <Tools {...{ tool, drawing }} onTool={setTool} onAdd={add} onRemove={setDrawing} />
              {drawing.line && (
                <TextInput
                  label="Length of the line in millimetres"
                  type="number"
                  min={1}
                  max={10_000}
                  step="any"
                  required
                  value={mm}
                  onChange={setMm}
                />
              )}
            </Stack>
          </Grid.Col>
        </Grid>
      )}
      <Checkbox
        label="Always blur all but the hands"
        description="For phones that stand somewhere new each time. Detectors cannot learn from such videos."
        checked={handsOnly}
        onChange={setHandsOnly}
      />
    </Form>
  );
}

interface FrameProps {
  /** A new one means that the picture on screen has been withdrawn. */
  revision: number;
  frame: FrameChoice;
  onFrame: (frame: FrameChoice) => void;
  tool: Tool;
  drawing: Drawing;
  onChange: (drawing: Drawing) => void;
}

function Frame({ revision, frame, onFrame, ...board }: FrameProps) {
  const { isAdmin } = useMe();
  const [unmasked, setUnmasked] = useInputState(false);
  const [played, setPlayed] = useState<Shape>();
  const query = api.useQuery("get", "/api/v1/videos/{video_id}", {
    params: { path: { video_id: frame.video_id } },
  });
  return (
    <Loaded query={query}>
      {(video) => {
        const info = video.tracking?.result.info;
        const shape = played ?? (info && { ...info, aspect: info.width / info.height });
        return (
          <Stack gap="xs">
            <DrawingBoard aspect={shape?.aspect ?? 16 / 9} {...board}>
              <FramePicture
                key={revision}
                {...{ video, unmasked }}
                time_s={frame.time_s}
                onShape={setPlayed}
              />
            </DrawingBoard>
            <Text size="sm" style={{ overflowWrap: "anywhere" }}>
              Reference frame: {video.name} at {formatClock(frame.time_s)}
            </Text>
            <Slider
              thumbLabel="Moment of the reference frame"
              label={null}
              disabled={!shape}
              max={Math.max(Math.floor(10 * (shape?.duration_s ?? 0) - 1) / 10, 0.1)}
              step={0.1}
              value={frame.time_s}
              onChange={(time_s) => onFrame({ ...frame, time_s })}
            />
            {isAdmin && (
              <Switch
                label="Show this frame without masks"
                description="Only admins can, and the audit log records it."
                checked={unmasked}
                onChange={setUnmasked}
              />
            )}
            {video.blurred_share > 0.5 && !unmasked && (
              <Notice tone="warning">
                The saved masks blur most of this video, so you cannot see what you would be
                covering. If the camera has moved, add a new camera set-up, and the earlier videos
                keep their view. An admin can also see the frame without masks.
              </Notice>
            )}
          </Stack>
        );
      }}
    </Loaded>
  );
}
