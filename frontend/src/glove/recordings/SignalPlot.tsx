import { useElementSize } from "@mantine/hooks";
import { scaleLinear } from "d3-scale";
import { useMemo } from "react";

import classes from "@/core/charts/charts.module.css";
import { Trace } from "@/core/charts/Trace";
import type { ReplayClock } from "@/core/replay/clock";
import { Cursor } from "@/core/replay/Cursor";
import type { Span } from "@/core/replay/zoom";
import { FailureNotice } from "@/core/ui/Notice";

import type { RepetitionDraft } from "./draft";
import { RepetitionBands, RepetitionEdges } from "./RepetitionBands";
import { indexAt } from "./repetitions";
import { lanesOf, useSignals } from "./signals";

const TOP = 22;
const LANE = 66;
const AXIS = 22;
const SIDE = 10;

interface Props {
  recordingId: string;
  analysisId: string;
  channels: string[];
  span: Span;
  clock: ReplayClock;
  draft: RepetitionDraft;
}

/** The hand's speed and the chosen sensors, each in a lane with its own scale. */
export function SignalPlot({ recordingId, analysisId, channels, span, clock, draft }: Props) {
  const { ref, width } = useElementSize<HTMLDivElement>();
  const { data: signals, error } = useSignals(recordingId, analysisId, span);
  const x = useMemo(
    () => scaleLinear([span.start_s, span.end_s], [SIDE, Math.max(width - SIDE, SIDE)]),
    [span, width],
  );
  const lanes = lanesOf(signals, channels);
  const bottom = TOP + lanes.length * LANE;

  function seekTo(event: React.MouseEvent<SVGSVGElement>) {
    const time = x.invert(event.clientX - event.currentTarget.getBoundingClientRect().left);
    const index = indexAt(draft.repetitions, time);
    if (index >= 0) draft.select(index);
    clock.seek(time);
  }

  return (
    <div ref={ref}>
      <FailureNotice error={error} />
      <svg
        className={classes.chart}
        height={bottom + AXIS}
        role="group"
        aria-label="Sensors over time, with the repetitions"
        onClick={seekTo}
      >
        <RepetitionBands draft={draft} x={x} height={bottom} />
        {lanes.map(({ name, values }, place) => (
          <g key={place} transform={`translate(0 ${TOP + place * LANE})`}>
            <line x2={width} y1={LANE} y2={LANE} className={classes.grid} />
            {signals && values && (
              <Trace
                times={signals.time_s}
                values={values}
                x={x}
                height={LANE}
                colour={place ? "#34495a" : "#0b6b6b"}
              />
            )}
            <text x={SIDE + 4} y={13} className={classes.haloed}>
              {name}
            </text>
          </g>
        ))}
        {x.ticks(width / 90).map((time) => (
          <text
            key={time}
            x={x(time)}
            y={bottom + 16}
            textAnchor={x(time) > width - 30 ? "end" : "middle"}
          >
            {time} s
          </text>
        ))}
        <Cursor clock={clock} x={x} height={bottom} />
        {draft.edit && (
          <RepetitionEdges draft={draft} x={x} height={bottom} duration={clock.duration} />
        )}
      </svg>
    </div>
  );
}
