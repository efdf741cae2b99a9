import { useDebouncedValue, useElementSize } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { type ScaleLinear, scaleLinear } from "d3-scale";
import { line } from "d3-shape";
import { useMemo } from "react";

import { http } from "@/api/client";
import classes from "@/charts/charts.module.css";
import { type ReplayClock, useClock } from "@/replay/clock";
import { FailureNotice } from "@/ui/Notice";
import { STEADY } from "@/ui/paging";

import type { RepetitionDraft } from "./draft";
import { RepetitionBands, RepetitionEdges } from "./RepetitionBands";
import { indexAt } from "./repetitions";
import type { Span } from "./zoom";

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
  const [settled] = useDebouncedValue(span, 150);
  const { data: signals, error } = useQuery({
    queryKey: ["signals", analysisId, settled],
    queryFn: async () =>
      (
        await http.GET("/api/v1/recordings/{recording_id}/signals", {
          params: { path: { recording_id: recordingId }, query: settled },
        })
      ).data,
    staleTime: "static",
    ...STEADY,
  });
  const x = useMemo(
    () => scaleLinear([span.start_s, span.end_s], [SIDE, Math.max(width - SIDE, SIDE)]),
    [span, width],
  );
  const valuesOf = (name: string) =>
    signals?.values[signals.channels.findIndex((each) => each.name === name)];
  const lanes = [
    { name: "Hand speed", values: signals?.activity },
    ...channels.map((name) => ({ name, values: valuesOf(name) })),
  ];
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

interface TraceProps {
  times: number[];
  values: (number | null)[];
  x: ScaleLinear<number, number>;
  colour: string;
}

function Trace({ times, values, x, colour }: TraceProps) {
  const path = useMemo(() => {
    const present = values.filter((value) => value !== null);
    const y = scaleLinear([Math.min(...present), Math.max(...present)], [LANE - 4, 17]);
    const draw = line<number | null>(
      (_, row) => x(times[row]!),
      (value) => y(value!),
    );
    return draw.defined((value) => value !== null)(values) ?? "";
  }, [times, values, x]);
  return <path d={path} fill="none" stroke={colour} strokeWidth={1.2} strokeLinejoin="round" />;
}

function Cursor({ clock, x, height }: { clock: ReplayClock; x: TraceProps["x"]; height: number }) {
  const left = x(useClock(clock, ({ time }) => time));
  return <line x1={left} x2={left} y2={height} stroke="#c2410c" strokeWidth={2} />;
}
