import type { BoxStatistics } from "@/core/api/schema";

import type { Scale } from "./Chart";
import { Marker, type Series } from "./series";

export function extentOf(boxes: BoxStatistics[]): [number, number] {
  const values = boxes.flatMap(({ low, high, outliers }) => [low, high, ...outliers]);
  return [Math.min(...values), Math.max(...values)];
}

interface Props {
  box: BoxStatistics;
  series: Series;
  centre: number;
  width: number;
  y: Scale;
}

export function BoxMark({ box, series, centre, width, y }: Props) {
  const top = y(box.upper_quartile);
  return (
    <g>
      <g stroke={series.colour} fill={series.colour} fillOpacity={0.25}>
        <line x1={centre} x2={centre} y1={y(box.low)} y2={y(box.high)} />
        <rect x={centre - width / 2} y={top} width={width} height={y(box.lower_quartile) - top} />
        {box.outliers.map((value, place) => (
          <circle key={place} cx={centre} cy={y(value)} r={1.5} fill="none" />
        ))}
      </g>
      <Marker
        series={series}
        x={centre}
        y={y(box.median)}
        area={Math.min(Math.max(width * 5, 18), 50)}
      />
    </g>
  );
}
