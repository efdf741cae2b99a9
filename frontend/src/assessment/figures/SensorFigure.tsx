import { NativeSelect } from "@mantine/core";
import { useInputState } from "@mantine/hooks";

import { levelStyle, WHOLES, WINDOW_LABEL, WINDOWS } from "@/assessment/skill/levels";
import type { CohortFigures } from "@/core/api/schema";
import { BoxMark, extentOf } from "@/core/charts/BoxMark";
import { Chart } from "@/core/charts/Chart";
import { Legend } from "@/core/charts/series";
import { formatNumber } from "@/core/ui/format";
import { Section } from "@/core/ui/Section";

export function SensorFigure({ figures }: { figures: CohortFigures }) {
  const { covers, sensors } = figures;
  const channels = figures.channels.filter(({ name }) =>
    sensors.some(({ channel }) => channel === name),
  );
  const [chosen, choose] = useInputState("");
  const channel = channels.find(({ name }) => name === chosen) ?? channels[0]!;
  const levels = sensors.filter((each) => each.channel === channel.name);

  function describe(window: number) {
    const medians = levels.map(
      ({ level, boxes }) => `${level} ${formatNumber(boxes[window - 1]!.median)}`,
    );
    return `Window ${window}, medians: ${medians.join(", ")}.`;
  }

  return (
    <Section
      title={`One sensor through ${WHOLES[covers]}`}
      lead="Each box is the middle half of a level's sessions. Readings include each person's posture and glove fit."
      actions={
        <NativeSelect
          aria-label="Sensor"
          data={channels.map(({ name }) => name)}
          value={channel.name}
          onChange={choose}
        />
      }
    >
      <Legend entries={levels.map(({ level }) => levelStyle(level))} />
      <Chart
        label={`${channel.name} over the windows, by level`}
        height={320}
        x={{ label: WINDOW_LABEL, domain: [1, WINDOWS] }}
        y={{
          label: `Mean reading in the window${channel.unit ? ` (${channel.unit})` : ""}`,
          domain: extentOf(levels.flatMap(({ boxes }) => boxes)),
        }}
        describe={describe}
      >
        {(x, y) => {
          const slot = ((x(1) - x(0)) * 0.8) / levels.length;
          return levels.flatMap(({ level, boxes }, place) =>
            boxes.map((box, window) => (
              <BoxMark
                key={`${level} ${window}`}
                box={box}
                series={levelStyle(level).series}
                centre={x(window + 0.6) + (place + 0.5) * slot}
                width={slot * 0.75}
                y={y}
              />
            )),
          );
        }}
      </Chart>
    </Section>
  );
}
