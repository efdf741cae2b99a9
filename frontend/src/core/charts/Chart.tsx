import { Text } from "@mantine/core";
import { clamp, useElementSize } from "@mantine/hooks";
import { type ScaleLinear, scaleLinear } from "d3-scale";
import { type KeyboardEvent, type ReactNode, useState } from "react";

import { formatNumber } from "@/core/ui/format";

import classes from "./charts.module.css";

export type Scale = ScaleLinear<number, number>;

const MARGIN = { top: 24, right: 16, bottom: 40, left: 46 };
const KEY_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

interface Axis {
  label: string;
  domain: [number, number];
  format?: (value: number) => string;
}

interface Props {
  label: string;
  x: Axis;
  y: Axis;
  height?: number;
  /** Makes x a row of whole numbers, each of which the pointer or the arrow keys read out. */
  describe?: (step: number) => string;
  children: (x: Scale, y: Scale) => ReactNode;
}

export function Chart({ label, x: across, y: up, height = 280, describe, children }: Props) {
  const { ref, width } = useElementSize<HTMLDivElement>();
  const [chosen, choose] = useState<number>();
  const [first, last] = across.domain;
  const padding = describe ? 0.6 : 0;
  const bottom = height - MARGIN.bottom;
  const right = Math.max(width - MARGIN.right, MARGIN.left);
  const x = scaleLinear([first - padding, last + padding], [MARGIN.left, right]);
  const y = scaleLinear(up.domain, [bottom, MARGIN.top]).nice(5);
  const step = chosen === undefined ? undefined : clamp(chosen, first, last);

  function onKeyDown({ key }: KeyboardEvent) {
    if (KEY_STEPS[key]) choose(step === undefined ? first : step + KEY_STEPS[key]);
  }

  return (
    <div ref={ref}>
      <svg
        className={classes.chart}
        height={height}
        role="img"
        aria-label={label}
        {...(describe && {
          tabIndex: 0,
          onKeyDown,
          onPointerMove: ({ clientX, currentTarget }) =>
            choose(Math.round(x.invert(clientX - currentTarget.getBoundingClientRect().left))),
        })}
      >
        {step !== undefined && (
          <rect
            x={x(step - 0.5)}
            y={MARGIN.top}
            width={x(1) - x(0)}
            height={bottom - MARGIN.top}
            fill="var(--mantine-color-gray-1)"
          />
        )}
        {y.ticks(5).map((tick) => (
          <g key={tick}>
            <line x1={MARGIN.left} x2={right} y1={y(tick)} y2={y(tick)} className={classes.grid} />
            <text x={MARGIN.left - 6} y={y(tick) + 4} textAnchor="end">
              {(up.format ?? formatNumber)(tick)}
            </text>
          </g>
        ))}
        {x
          .ticks(width / 80)
          .filter((tick) => !describe || Number.isInteger(tick))
          .map((tick) => (
            <text key={tick} x={x(tick)} y={bottom + 17} textAnchor="middle">
              {(across.format ?? formatNumber)(tick)}
            </text>
          ))}
        <text y={12}>{up.label}</text>
        <text x={(MARGIN.left + right) / 2} y={height - 4} textAnchor="middle">
          {across.label}
        </text>
        {width > 0 && children(x, y)}
      </svg>
      {describe && <Readout>{step === undefined ? undefined : describe(step)}</Readout>}
    </div>
  );
}

export function Readout({ children }: { children?: string }) {
  return (
    <Text size="sm" c={children ? undefined : "dimmed"} mih="1.6em" mt={4} aria-live="polite">
      {children ?? "Point at the figure, or use the arrow keys, to read its values."}
    </Text>
  );
}
