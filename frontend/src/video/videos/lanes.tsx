import { quantile } from "d3-array";
import { type ReactNode, useMemo } from "react";

import type { RecordingAnalysisOutput, VideoTimeline } from "@/core/api/schema";
import chart from "@/core/charts/charts.module.css";
import { Trace } from "@/core/charts/Trace";
import { across, type Link } from "@/core/replay/sync";
import { formatNumber } from "@/core/ui/format";
import { lanesOf, useSignals } from "@/glove/recordings/signals";
import { firstChannels } from "@/glove/recordings/ViewControls";

import { BOTH_HANDS, HANDS } from "./hands";
import { LANE, type TimeScale } from "./Timeline";

interface LaneProps {
  place: number;
  name: string;
  x: TimeScale;
  children: ReactNode;
}

function Lane({ place, name, x, children }: LaneProps) {
  const [left = 0, right] = x.range();
  return (
    <g transform={`translate(0 ${place * LANE})`}>
      <line x1={left} x2={right} y1={LANE} y2={LANE} className={chart.grid} />
      {children}
      <text x={left + 4} y={13} className={chart.haloed}>
        {name}
      </text>
    </g>
  );
}

/** On one scale, which leaves out the rare leap of a box that was found in the wrong place. */
export function SpeedLanes({ timeline, x }: { timeline?: VideoTimeline; x: TimeScale }) {
  const { times, highest } = useMemo(() => {
    const { dominant = [], non_dominant = [], step_s = 0 } = timeline ?? {};
    return {
      times: dominant.map((_, index) => (index + 0.5) * step_s),
      highest: quantile([...dominant, ...non_dominant], 0.995) || 1,
    };
  }, [timeline]);
  const scale = timeline ? `, 0 to ${formatNumber(highest)} ${timeline.unit}` : "";
  return BOTH_HANDS.map((hand, place) => (
    <Lane key={hand} place={place} name={`${HANDS[hand].label} speed${scale}`} x={x}>
      {timeline && (
        <Trace
          times={times}
          values={timeline[hand]}
          x={x}
          height={LANE}
          colour={HANDS[hand].ink}
          highest={highest}
        />
      )}
    </Lane>
  ));
}

interface LinkedGlove {
  id: string;
  analysis: RecordingAnalysisOutput;
  link: Link;
}

export const gloveLaneCount = ({ analysis }: LinkedGlove) =>
  1 + firstChannels(analysis.reading.channels).length;

interface GloveProps {
  glove: LinkedGlove;
  firstPlace: number;
  x: TimeScale;
}

export function GloveLanes({ glove: { id, analysis, link }, firstPlace, x }: GloveProps) {
  const { shift, rate } = link;
  const own = useMemo(
    () => x.copy().domain(x.domain().map((time) => across({ shift, rate }, time))),
    [x, shift, rate],
  );
  const [from = 0, to = 0] = own.domain();
  const { channels, duration_s } = analysis.reading;
  const { data: signals } = useSignals(id, analysis.id, {
    start_s: Math.max(from, 0),
    end_s: Math.min(to, duration_s),
  });
  return lanesOf(signals, firstChannels(channels)).map(({ name, values }, place) => (
    <Lane key={place} place={firstPlace + place} name={`Glove: ${name}`} x={x}>
      {signals && values && (
        <Trace times={signals.time_s} values={values} x={own} height={LANE} colour="#34495a" />
      )}
    </Lane>
  ));
}
