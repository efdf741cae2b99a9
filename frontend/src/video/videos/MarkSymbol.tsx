import { Group } from "@mantine/core";

import { type Mark, MARK_KINDS } from "./marks";
import classes from "./player.module.css";

export const MARK_ROW = 28;

/** Each kind has a shape of its own. Moments stand above stretches, so that both can be hit. */
const SHAPES = {
  trim: "M-6 3H6L0 15Z",
  stitch: "M0 2 6.5 9 0 16-6.5 9Z",
  comment: "M-7 2H7V12H3L0 16-3 12H-7Z",
};

interface Props {
  kind: Mark["kind"];
  x: number;
  width: number;
  /** How far down the line of a stitch or of the task's end runs. */
  reach?: number;
}

export function MarkSymbol({ kind, x, width, reach }: Props) {
  const drawn = Math.max(width, 2);
  return (
    <g transform={`translate(${x} 0)`} className={classes[kind]}>
      {kind === "pause" || kind === "camera" ? (
        <>
          <rect x={-2} y={12} width={drawn + 4} height={MARK_ROW - 12} fill="transparent" />
          {kind === "pause" ? (
            <rect y={19} width={drawn} height={6} rx={1} />
          ) : (
            <path d={zigzag(drawn)} fill="none" stroke="currentColor" strokeWidth={2} />
          )}
        </>
      ) : (
        <>
          <rect x={-10} width={20} height={19} fill="transparent" />
          <path d={SHAPES[kind]} stroke="white" />
          {reach && kind !== "comment" && (
            <line y1={15} y2={reach} stroke="currentColor" pointerEvents="none" />
          )}
        </>
      )}
    </g>
  );
}

const zigzag = (width: number) => `M0 25${"l3-6 3 6".repeat(Math.max(Math.round(width / 6), 1))}`;

export function MarkLegend({ marks }: { marks: Mark[] }) {
  const kinds = Object.keys(MARK_KINDS) as Mark["kind"][];
  return kinds
    .filter((kind) => marks.some((mark) => mark.kind === kind))
    .map((kind) => (
      <Group key={kind} gap={4} fz="xs" c="dimmed" wrap="nowrap">
        <svg
          width={18}
          height={18}
          viewBox={kind in SHAPES ? "-9 0 18 18" : "0 13 18 18"}
          aria-hidden
        >
          <MarkSymbol kind={kind} x={0} width={18} />
        </svg>
        {MARK_KINDS[kind]}
      </Group>
    ));
}
