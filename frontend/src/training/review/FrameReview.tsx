import { Button, Group, Stack } from "@mantine/core";
import { type KeyboardEvent, useLayoutEffect, useRef, useState } from "react";

import { api } from "@/core/api/client";
import { ARROWS, type Box, NEW_BOX, nudged } from "@/core/frames/boxes";
import { Shortcuts } from "@/core/replay/Shortcuts";
import { same } from "@/core/ui/editing";
import { formatCount } from "@/core/ui/format";
import { unlessUnsaved, useUnsaved } from "@/core/ui/unsaved";

import { BoxEditor } from "./BoxEditor";

const KEYS = {
  Enter: "save",
  Space: "next box",
  Arrows: "move",
  "Shift + arrows": "resize",
  N: "new box",
  Delete: "remove box",
  S: "skip",
  B: "back",
};

interface Props {
  frameId: string;
  suggested: Box[];
  /** With the boxes as they are now stored. */
  onDone: (boxes: Box[]) => void;
  onBack?: () => void;
}

export function FrameReview({ frameId, suggested, onDone, onBack }: Props) {
  const [boxes, setBoxes] = useState(suggested);
  const [chosen, choose] = useState(0);
  useUnsaved("boxes", !same(boxes, suggested));
  const editor = useRef<HTMLDivElement>(null);
  // Before the frame is painted, so that a quick key is not lost.
  useLayoutEffect(() => editor.current?.focus({ preventScroll: true }), []);

  const thisFrame = { params: { path: { frame_id: frameId } } };
  const saving = api.useMutation("put", "/api/v1/review-frames/{frame_id}/boxes");
  const skipping = api.useMutation("post", "/api/v1/review-frames/{frame_id}/skip");
  const busy = saving.isPending || skipping.isPending;
  const save = () =>
    saving.mutate({ ...thisFrame, body: { boxes } }, { onSuccess: () => onDone(boxes) });
  const skip = () =>
    unlessUnsaved(
      () => skipping.mutate(thisFrame, { onSuccess: () => onDone(suggested) }),
      ["boxes"],
    );
  const back = onBack && (() => unlessUnsaved(onBack, ["boxes"]));

  function change(place: number, box: Box) {
    setBoxes((all) => [...all.slice(0, place), box, ...all.slice(place + 1)]);
    choose(place);
  }
  function add() {
    change(boxes.length, NEW_BOX);
    editor.current?.focus();
  }
  function remove() {
    setBoxes(boxes.filter((_, place) => place !== chosen));
    choose(0);
    editor.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent) {
    const [box, step] = [boxes[chosen], ARROWS[event.key]];
    const actions: Record<string, (() => void) | undefined> = {
      enter: save,
      " ": () => choose((chosen + 1) % (boxes.length || 1)),
      n: add,
      delete: remove,
      backspace: remove,
      s: skip,
      b: back,
    };
    const action =
      step && box
        ? () => change(chosen, nudged(box, step, event))
        : actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // A key held down must not vouch for frames that nobody saw.
    if (!busy && (step || !event.repeat)) action();
  }

  return (
    <Stack gap="sm">
      <div onKeyDown={onKeyDown}>
        <BoxEditor
          ref={editor}
          picture={`/api/v1/review-frames/${frameId}/picture`}
          boxes={boxes}
          chosen={chosen}
          onChoose={choose}
          onChange={change}
        />
      </div>
      <Group gap="xs" justify="center">
        <Button variant="default" disabled={!back || busy} onClick={back}>
          Back
        </Button>
        <Button variant="default" onClick={add}>
          New box
        </Button>
        <Button variant="default" disabled={!boxes.length} onClick={remove}>
          Remove box
        </Button>
        <Button variant="default" disabled={busy} onClick={skip}>
          Skip
        </Button>
        <Button loading={busy} onClick={save}>
          Save {boxes.length ? formatCount(boxes.length, "hand") : "with no hands"}
        </Button>
      </Group>
      <Group justify="center">
        <Shortcuts keys={KEYS} />
      </Group>
    </Stack>
  );
}
