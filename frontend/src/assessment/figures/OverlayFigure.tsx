import { Button, Group, List, NativeSelect, SimpleGrid, Stack, Text, Title } from "@mantine/core";
import { useDisclosure, useInputState } from "@mantine/hooks";

import { formatPhase, phaseLabel, WHOLES } from "@/assessment/skill/levels";
import type { Overlay } from "@/core/api/schema";
import { Heatmap } from "@/core/charts/Heatmap";
import { capitalise, formatCount } from "@/core/ui/format";

import { SensorOverlayChart } from "./SensorOverlayChart";

const SHOWN_AT_FIRST = 6;
/** In standard deviations of the experts, who are themselves about 1 from each other. */
const PALEST = 1;
const DARKEST = 3;

interface Props {
  overlay: Overlay;
  name: string;
  mirrored: boolean;
}

export function OverlayFigure({ overlay, name, mirrored }: Props) {
  const { covers, departures, parts, experts } = overlay;
  return (
    <>
      {departures.length ? (
        <List type="ordered" fw={600} size="sm">
          {departures.map(({ part, description }) => (
            <List.Item key={part}>{description}</List.Item>
          ))}
        </List>
      ) : (
        <Text size="sm" fw={600}>
          No part of the hand stands out from the experts' in any phase of {WHOLES[covers]}.
        </Text>
      )}
      <Text size="sm" c="dimmed">
        {name} against the latest session of each of {formatCount(experts, "expert")}. Everyone is
        stretched to the same length and range, so neither speed nor a glove's fit shows here.
        {covers === "attempt" &&
          " People reach each step at their own point in a whole attempt, so a departure may be one of timing."}
        {mirrored && " This person is left-handed and is mirrored: right means the dominant hand."}
      </Text>
      <Stack gap={4}>
        <Title order={3}>By part of the hand</Title>
        <Text size="sm" c="dimmed">
          Darker cells are farther from the experts: from {PALEST} standard deviation or less to{" "}
          {DARKEST} or more.
        </Text>
        <Heatmap
          label="Distance from the experts by part and phase"
          columnLabel={phaseLabel(covers)}
          ticks={{ at: [10, 20, 30], format: formatPhase }}
          rows={parts.map(({ part, sizes }) => ({
            name: capitalise(part),
            shares: sizes.map((size) => (size - PALEST) / (DARKEST - PALEST)),
          }))}
          describe={(row, column) =>
            `${capitalise(parts[row]!.part)} at ${formatPhase(column + 1)}: ${parts[row]!.sizes[column]!.toFixed(1)} standard deviations from the experts.`
          }
        />
      </Stack>
      <Sensors overlay={overlay} name={name} />
    </>
  );
}

function Sensors({ overlay: { covers, parts, sensors }, name }: Omit<Props, "mirrored">) {
  const [showAll, { toggle }] = useDisclosure();
  const [chosen, choose] = useInputState("");
  const ofPart = sensors.filter(({ part }) => part === chosen);
  const offered = ofPart.length ? ofPart : sensors;
  return (
    <>
      <Group justify="space-between" align="flex-start" gap="xs">
        <Stack gap={4} flex="1 1 16rem">
          <Title order={3}>By sensor, the farthest first</Title>
          <Text size="sm" c="dimmed">
            The solid line is {name}, with a triangle wherever it leaves the band. The dashed line
            is the experts' mean, and the band reaches two standard deviations (SD) to either side.
          </Text>
        </Stack>
        <NativeSelect
          aria-label="Part of the hand"
          data={[
            { value: "", label: "Every part" },
            ...parts.map(({ part }) => ({ value: part, label: capitalise(part) })),
          ]}
          value={ofPart.length ? chosen : ""}
          onChange={choose}
        />
      </Group>
      <SimpleGrid cols={{ base: 1, sm: 2, lg: 3 }}>
        {(showAll ? offered : offered.slice(0, SHOWN_AT_FIRST)).map((sensor) => (
          <SensorOverlayChart key={sensor.channel} sensor={sensor} covers={covers} />
        ))}
      </SimpleGrid>
      {offered.length > SHOWN_AT_FIRST && (
        <Button variant="default" onClick={toggle} mr="auto">
          {showAll ? "Show fewer" : `Show all ${offered.length} sensors`}
        </Button>
      )}
    </>
  );
}
