import { Button, Group, MultiSelect } from "@mantine/core";

import type { ChannelOutput } from "@/core/api/schema";
import type { Zoom } from "@/core/replay/zoom";

/** The thumb and index finger do most of the work, so a sensor of each is shown first. */
export function firstChannels(channels: ChannelOutput[]) {
  const pinch = ["thumb", "index"].flatMap(
    (name) => channels.find(({ finger }) => finger === name) ?? [],
  );
  return (pinch.length ? pinch : channels.slice(0, 2)).map(({ name }) => name);
}

interface Props {
  available: ChannelOutput[];
  channels: string[];
  onChannels: (names: string[]) => void;
  zoom: Zoom;
}

export function ViewControls({ available, channels, onChannels, zoom }: Props) {
  return (
    <Group align="flex-end" gap="xs">
      <MultiSelect
        label="Sensors on the plot"
        size="xs"
        flex="1 1 16rem"
        searchable
        data={available.map(({ name }) => name)}
        value={channels}
        onChange={onChannels}
      />
      <Button.Group>
        <Button size="xs" variant="default" onClick={() => zoom.by(2)}>
          Zoom in
        </Button>
        <Button size="xs" variant="default" disabled={zoom.isWhole} onClick={() => zoom.by(0.5)}>
          Zoom out
        </Button>
        <Button size="xs" variant="default" disabled={zoom.isWhole} onClick={zoom.reset}>
          Show all
        </Button>
      </Button.Group>
    </Group>
  );
}
