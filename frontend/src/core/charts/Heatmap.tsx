import { clamp, useElementSize } from "@mantine/hooks";
import { scaleLinear } from "d3-scale";
import { useState } from "react";

import { Readout } from "./Chart";
import classes from "./charts.module.css";
import { placeLabels } from "./labels";

const CELL_HEIGHT = 17;
const KEY_STEPS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const shade = scaleLinear([0, 0.5, 1], ["#f1f5f5", "#52b2ae", "#063f3f"]).clamp(true);

interface Props {
  label: string;
  columnLabel: string;
  /** Shares from 0, drawn palest, to 1. */
  rows: { name: string; shares: number[] }[];
  describe: (row: number, column: number) => string;
  /** The columns to name, counting from 1, if not by their numbers. */
  ticks?: { at: number[]; format: (column: number) => string };
}

export function Heatmap({ label, columnLabel, rows, describe, ticks }: Props) {
  const { ref, width } = useElementSize<HTMLDivElement>();
  const [chosen, choose] = useState<[number, number]>();
  const columns = rows[0]?.shares.length ?? 0;
  const labels = placeLabels(
    rows.map(({ name }) => name),
    width,
  );
  const cell = Math.max(width - labels.left, columns) / columns;
  const pitch = labels.above + CELL_HEIGHT;
  const bottom = rows.length * pitch;
  const at =
    chosen && ([clamp(chosen[0], 0, rows.length - 1), clamp(chosen[1], 0, columns - 1)] as const);

  return (
    <div ref={ref}>
      <svg
        className={classes.chart}
        height={bottom + 36}
        role="img"
        aria-label={label}
        tabIndex={0}
        onPointerMove={({ clientX, clientY, currentTarget }) => {
          const { left, top } = currentTarget.getBoundingClientRect();
          choose([
            Math.floor((clientY - top) / pitch),
            Math.floor((clientX - left - labels.left) / cell),
          ]);
        }}
        onKeyDown={(event) => {
          const step = KEY_STEPS[event.key];
          if (!step) return;
          event.preventDefault();
          choose(at ? [at[0] + step[0], at[1] + step[1]] : [0, 0]);
        }}
      >
        {rows.map(({ name, shares }, row) => (
          <g key={name} transform={`translate(${labels.left} ${row * pitch + labels.above})`}>
            <text {...(labels.above ? { y: -4 } : { x: -6, y: 12, textAnchor: "end" })}>
              {labels.texts[row]}
            </text>
            {shares.map((share, column) => (
              <rect
                key={column}
                x={column * cell}
                width={cell - 0.5}
                height={CELL_HEIGHT - 1}
                fill={shade(share)}
              />
            ))}
          </g>
        ))}
        {at && (
          <rect
            x={labels.left + at[1] * cell}
            y={at[0] * pitch + labels.above}
            width={cell}
            height={CELL_HEIGHT - 1}
            fill="none"
            stroke="#c2410c"
            strokeWidth={2}
          />
        )}
        {(ticks?.at ?? scaleLinear([1, columns], [0, 1]).ticks((width - labels.left) / 80)).map(
          (tick) => (
            <text
              key={tick}
              x={labels.left + (tick - 0.5) * cell}
              y={bottom + 14}
              textAnchor="middle"
            >
              {ticks?.format(tick) ?? tick}
            </text>
          ),
        )}
        <text x={(labels.left + width) / 2} y={bottom + 32} textAnchor="middle">
          {columnLabel}
        </text>
      </svg>
      <Readout>{at && describe(...at)}</Readout>
    </div>
  );
}
