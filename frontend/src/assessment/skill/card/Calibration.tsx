import type { ModelCard } from "@/core/api/schema";
import { Chart } from "@/core/charts/Chart";
import { Marker, SERIES } from "@/core/charts/series";
import { formatCount, formatNumber, formatPercent } from "@/core/ui/format";
import { Section } from "@/core/ui/Section";

export function Calibration({ card: { calibration, target } }: { card: ModelCard }) {
  const values = calibration.flatMap(({ predicted, observed }) => [predicted, observed]);
  const most = Math.max(...calibration.map(({ sessions }) => sessions));
  const ofLevels = target === "level";
  const domain: [number, number] = ofLevels
    ? [Math.min(Math.floor(Math.min(...values) * 10) / 10, 0.5), 1]
    : [Math.floor(Math.min(...values)), Math.ceil(Math.max(...values))];
  const format = ofLevels ? formatPercent : formatNumber;
  const [across, up] = ofLevels
    ? ["The model's confidence", "How often it was right"]
    : ["Predicted rating", "Raters' score"];
  const spoken = calibration.map(
    ({ predicted, observed, sessions }) =>
      `${format(predicted)} against ${format(observed)} in ${formatCount(sessions, "session")}`,
  );
  return (
    <Section
      title="Calibration"
      lead="Marks on the dashed line mean that the model can be taken at its word. Larger marks stand for more sessions."
    >
      <Chart
        label={`${across} against ${up.toLowerCase()}: ${spoken.join("; ")}`}
        height={230}
        x={{ label: across, domain, format }}
        y={{ label: up, domain, format }}
      >
        {(x, y) => (
          <>
            <line
              x1={x(domain[0])}
              y1={y(domain[0])}
              x2={x(domain[1])}
              y2={y(domain[1])}
              stroke={SERIES.grey.colour}
              strokeDasharray="4 4"
            />
            {calibration.map(({ predicted, observed, sessions }, place) => (
              <Marker
                key={place}
                series={SERIES.teal}
                x={x(predicted)}
                y={y(observed)}
                area={40 + (160 * sessions) / most}
              />
            ))}
          </>
        )}
      </Chart>
    </Section>
  );
}
