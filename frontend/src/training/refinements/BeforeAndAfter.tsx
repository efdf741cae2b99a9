import { Button, Group, SimpleGrid, Slider, Stack, Text } from "@mantine/core";
import { useEffect, useState } from "react";

import type { CycleOutput } from "@/core/api/schema";
import { formatCount } from "@/core/ui/format";
import { Section } from "@/core/ui/Section";

import { StillPicture, useStills } from "./StillPicture";

const FRAME_MS = 200;

function useClip(cycle: CycleOutput, role: "before" | "after") {
  return (useStills(cycle).data ?? [])
    .filter(({ kind }) => kind === "clip")
    .map((still) => ({ ...still, boxes: still.boxes.filter((box) => box.role === role) }));
}

/** Every cycle keeps the same clip, and the first one's "before" is the starting detector. */
export function BeforeAndAfter({ first, shown }: { first: CycleOutput; shown: CycleOutput }) {
  const [before, after] = [useClip(first, "before"), useClip(shown, "after")];
  const [place, setPlace] = useState(0);
  const [playing, setPlaying] = useState(false);
  const length = Math.min(before.length, after.length);
  useEffect(() => {
    if (!playing || !length) return;
    const timer = setInterval(() => setPlace((now) => (now + 1) % length), FRAME_MS);
    return () => clearInterval(timer);
  }, [playing, length]);
  if (!length) return null;

  return (
    <Section title="Before and after" lead="A few seconds that no cycle learnt from.">
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        {Object.entries({ Before: before, [`After cycle ${shown.number}`]: after }).map(
          ([title, clip]) => (
            <Stack key={title} gap={4}>
              <Text size="sm">
                <b>{title}</b> ·{" "}
                {formatCount(clip.flatMap(({ boxes }) => boxes).length, "box", "boxes")} in{" "}
                {formatCount(length, "frame")}
              </Text>
              {/* All are on the page at once, so that playing waits for no picture. */}
              {clip.map((still, at) => (
                <StillPicture key={at} still={still} boxes={still.boxes} hidden={at !== place} />
              ))}
            </Stack>
          ),
        )}
      </SimpleGrid>
      <Group wrap="nowrap">
        <Button size="xs" variant="default" miw={96} onClick={() => setPlaying(!playing)}>
          {playing ? "Stop clip" : "Play clip"}
        </Button>
        <Slider
          flex={1}
          thumbLabel="Frame of the clip"
          label={null}
          max={length - 1}
          value={place}
          onChange={setPlace}
        />
      </Group>
    </Section>
  );
}
