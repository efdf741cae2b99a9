import { clamp, useElementSize } from "@mantine/hooks";
import { scaleLinear } from "d3-scale";
import { useState } from "react";

import { Readout } from "./Chart";
import classes from "./charts.module.css";

const ROW = 17;
const LEFT = 104;
const LONGEST_NAME = 15;
const KEY_STEPS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const shade = scaleLinear([0, 0.5, 1], ["#f1f5f5", "#52b2ae", "#063f3f"]);

interface Props {
  label: string;
  columnLabel: string;
  /** Shares from 0, drawn palest, to 1. */
  rows: { name: string; shares: number[] }[];
  describe: (row: number, column: number) => string;
}

export function Heatmap({ label, columnLabel, rows, describe }: Props) {
  const { ref, width } = useElementSize<HTMLDivElement>();
  const [chosen, choose] = useState<[number, number]>();
  const columns = rows[0]?.shares.length ?? 0;
  const cell = Math.max(width - LEFT, columns) / columns;
  const bottom = rows.length * ROW;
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
          choose([Math.floor((clientY - top) / ROW), Math.floor((clientX - left - LEFT) / cell)]);
        }}
        onKeyDown={(event) => {
          const step = KEY_STEPS[event.key];
          if (!step) return;
          event.preventDefault();
          choose(at ? [at[0] + step[0], at[1] + step[1]] : [0, 0]);
        }}
      >
        {rows.map(({ name, shares }, row) => (
          <g key={name} transform={`translate(${LEFT} ${row * ROW})`}>
            <text x={-6} y={12} textAnchor="end">
              {name.length > LONGEST_NAME ? `…${name.slice(1 - LONGEST_NAME)}` : name}
            </text>
            {shares.map((share, column) => (
              <rect
                key={column}
                x={column * cell}
                width={cell - 0.5}
                height={ROW - 1}
                fill={shade(share)}
              />
            ))}
          </g>
        ))}
        {at && (
          <rect
            x={LEFT + at[1] * cell}
            y={at[0] * ROW}
            width={cell}
            height={ROW - 1}
            fill="none"
            stroke="#c2410c"
            strokeWidth={2}
          />
        )}
        {scaleLinear([1, columns], [0, 1])
          .ticks(width / 90)
          .map((tick) => (
            <text key={tick} x={LEFT + (tick - 0.5) * cell} y={bottom + 14} textAnchor="middle">
              {tick}
            </text>
          ))}
        <text x={(LEFT + width) / 2} y={bottom + 32} textAnchor="middle">
          {columnLabel}
        </text>
      </svg>
      <Readout>{at && describe(...at)}</Readout>
    </div>
  );
}
