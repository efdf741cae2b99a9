import type { ScaleLinear } from "d3-scale";

import classes from "@/core/charts/charts.module.css";

import type { RepetitionDraft } from "./draft";
import { type Edge, limitsOf, moveEdge } from "./repetitions";

const KEY_STEPS_S: Record<string, number> = {
  ArrowLeft: -0.1,
  ArrowDown: -0.1,
  ArrowRight: 0.1,
  ArrowUp: 0.1,
  PageDown: -1,
  PageUp: 1,
};
const EDGES: Edge[] = ["start_s", "end_s"];

interface Props {
  draft: RepetitionDraft;
  x: ScaleLinear<number, number>;
  height: number;
}

export function RepetitionBands({ draft: { repetitions, selected, whole }, x, height }: Props) {
  return (
    <g>
      <pattern
        id="excluded"
        width={7}
        height={7}
        patternUnits="userSpaceOnUse"
        patternTransform="rotate(45)"
      >
        <rect width={2} height={7} fill="var(--mantine-color-gray-4)" />
      </pattern>
      {repetitions.map(({ start_s, end_s, excluded }, index) => (
        <g key={index}>
          <rect
            x={x(start_s)}
            y={1}
            width={x(end_s) - x(start_s)}
            height={height - 1}
            rx={4}
            fill={excluded ? "url(#excluded)" : "var(--mantine-color-teal-0)"}
            stroke={`var(--mantine-color-teal-${index === selected ? 6 : 1})`}
          />
          <text x={x((start_s + end_s) / 2)} y={15} textAnchor="middle" className={classes.haloed}>
            {whole && repetitions.length === 1 ? "" : index + 1}
          </text>
        </g>
      ))}
      {whole &&
        EDGES.map((edge) => (
          <line
            key={edge}
            x1={x(whole[edge])}
            x2={x(whole[edge])}
            y2={height}
            stroke="var(--mantine-color-teal-9)"
            strokeDasharray="4 3"
          />
        ))}
    </g>
  );
}

/** Every edge can be dragged. Those of the selected repetition have a grip, and take the keyboard. */
export function RepetitionEdges({ draft, x, height, duration }: Props & { duration: number }) {
  const { repetitions, selected } = draft;
  return repetitions.flatMap((repetition, index) =>
    EDGES.map((edge) => {
      const moveTo = (time: number) =>
        draft.change(moveEdge(repetitions, index, edge, time, duration));
      const [earliest, latest] = limitsOf(repetitions, index, edge, duration);
      // A grip lies inside its own repetition, so that two which touch can each be reached.
      const left = x(repetition[edge]) - (edge === "start_s" ? 0 : 12);
      return (
        <g
          key={`${index} ${edge}`}
          className={classes.grip}
          role="slider"
          tabIndex={index === selected ? 0 : -1}
          aria-label={`${edge === "start_s" ? "Start" : "End"} of ${draft.words.one} ${index + 1}`}
          aria-valuenow={repetition[edge]}
          aria-valuemin={earliest}
          aria-valuemax={latest}
          onClick={(event) => event.stopPropagation()}
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            draft.select(index);
          }}
          onPointerMove={({ currentTarget, pointerId, clientX }) => {
            if (!currentTarget.hasPointerCapture(pointerId)) return;
            moveTo(x.invert(clientX - currentTarget.ownerSVGElement!.getBoundingClientRect().left));
          }}
          onKeyDown={(event) => {
            const step = KEY_STEPS_S[event.key];
            if (!step) return;
            event.preventDefault();
            moveTo(repetition[edge] + step);
          }}
        >
          <rect x={left} width={12} height={height} fill="transparent" />
          <rect
            x={left + (edge === "start_s" ? 0 : 6)}
            y={height / 2 - 18}
            width={6}
            height={36}
            rx={3}
            fill={`var(--mantine-color-teal-${index === selected ? 9 : 5})`}
          />
        </g>
      );
    }),
  );
}
