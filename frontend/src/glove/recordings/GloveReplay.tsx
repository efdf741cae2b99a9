import { Button, Group, NativeSelect, Text } from "@mantine/core";
import { IconPlayerPlayFilled } from "@tabler/icons-react";
import { lazy, Suspense, useEffect, useRef, useState } from "react";

import type { Departure, RecordingAnalysisOutput, SkillReport } from "@/core/api/schema";
import { type Clock, ReplayClock } from "@/core/replay/clock";
import { type Place, useMoments } from "@/core/replay/moments";
import { type Link, useSync } from "@/core/replay/sync";
import { Transport } from "@/core/replay/Transport";
import { useZoom } from "@/core/replay/zoom";
import { formatClock, formatCount, formatNumber } from "@/core/ui/format";
import { Waiting } from "@/core/ui/Loaded";
import { namedOptions } from "@/core/ui/options";
import { Section } from "@/core/ui/Section";
import { unlessUnsaved } from "@/core/ui/unsaved";
import { useTask } from "@/sessions/tasks/queries";

import { useRepetitionDraft } from "./draft";
import { Findings } from "./Findings";
import { RepetitionPanel } from "./RepetitionPanel";
import { typicalRepetition } from "./repetitions";
import { SignalPlot } from "./SignalPlot";
import { firstChannels, ViewControls } from "./ViewControls";

const HandReplay = lazy(() => import("./HandReplay"));

/** One of the session's recordings at a time, since a browser allows few 3D views. */
export function GloveReplay({ report, activeVideo }: Pick<Props, "report" | "activeVideo">) {
  const [chosenId, choose] = useState<string>();
  const read = report.recordings.filter(({ analysis }) => analysis);
  const recording =
    read.find(({ id }) => id === chosenId) ?? read.find(({ counted_s }) => counted_s) ?? read[0];
  const [wanted, want] = useState<Place>();
  function show(id: string, place?: Place) {
    const discarded = id === recording?.id ? [] : ["repetitions" as const];
    unlessUnsaved(() => {
      choose(id);
      want(place);
    }, discarded);
  }
  useMoments((place) => {
    // A copy, so that asking for the same moment twice plays it twice.
    if (read.some(({ id }) => id === place.file_id)) show(place.file_id, { ...place });
  });
  if (!recording?.analysis) return null;
  return (
    <>
      {read.length > 1 && (
        <NativeSelect
          label="Recording to replay"
          maw={360}
          data={namedOptions(read)}
          value={recording.id}
          onChange={(event) => show(event.target.value)}
        />
      )}
      <Replay
        key={`${recording.id} ${JSON.stringify(recording.analysis.reading)}`}
        recordingId={recording.id}
        analysis={recording.analysis}
        report={report}
        activeVideo={activeVideo}
        wanted={wanted}
      />
    </>
  );
}

interface Props {
  recordingId: string;
  analysis: RecordingAnalysisOutput;
  report: SkillReport;
  /** The video that the replay keeps in step with. */
  activeVideo: { clock: Clock; linkTo: (fileId: string) => Link | undefined };
  wanted?: Place;
}

function Replay({ recordingId, analysis, report, activeVideo, wanted }: Props) {
  const { reading } = analysis;
  const [clock] = useState(() => new ReplayClock(reading.duration_s));
  const [channels, setChannels] = useState(() => firstChannels(reading.channels));
  const [markedFinger, markFinger] = useState<Departure["finger"]>(null);
  const task = useTask(report.session.task.id);
  const inOneGo = report.glove.attempt?.basis.covers === "attempt";
  const [start_s, end_s] = report.recordings.find(({ id }) => id === recordingId)?.counted_s ?? [
    analysis.repetitions[0]?.start_s ?? 0,
    analysis.repetitions.at(-1)?.end_s ?? reading.duration_s,
  ];
  const draft = useRepetitionDraft(analysis, {
    whole: inOneGo ? { start_s, end_s } : null,
    inStitches: inOneGo && task?.attempt !== "repetitions",
  });
  const zoom = useZoom(clock);
  const stage = useRef<HTMLDivElement>(null);
  const typical = typicalRepetition(draft.repetitions);
  const link = activeVideo.linkTo(recordingId);
  useSync(activeVideo.clock, clock, link);
  useEffect(() => () => clock.pause(), [clock]);
  useEffect(() => {
    if (!wanted) return;
    clock.seek(wanted.time_s);
    clock.play();
    stage.current?.scrollIntoView();
  }, [clock, wanted]);

  function showDeparture(departure: Departure) {
    if (!typical) return;
    const timeAt = (share: number) => typical.start_s + share * (typical.end_s - typical.start_s);
    // A departure is of the whole session, and may name sensors that this file lacks.
    const named = reading.channels.filter(({ name }) => departure.channels.includes(name));
    if (named.length) setChannels(named.map(({ name }) => name));
    markFinger(departure.finger);
    draft.select(draft.repetitions.indexOf(typical));
    zoom.around(typical);
    clock.seek(timeAt(departure.start));
    clock.play(timeAt(departure.end));
    stage.current?.scrollIntoView();
  }

  return (
    <>
      {report.glove.departures.length > 0 && (
        <Section title="Departures from the experts" lead="The largest difference comes first.">
          {report.glove.departures.map((departure) => (
            <Group key={departure.part} gap="xs">
              <Text size="sm" flex="1 1 18rem">
                {departure.description}
              </Text>
              <Button
                size="xs"
                variant="light"
                leftSection={<IconPlayerPlayFilled size={13} />}
                aria-label={`Replay it: ${departure.part}`}
                disabled={!typical}
                onClick={() => showDeparture(departure)}
              >
                Replay it
              </Button>
            </Group>
          ))}
        </Section>
      )}
      <div ref={stage}>
        <Section
          title="Glove replay"
          lead={`${formatCount(reading.channels.length, "channel")} at ${formatNumber(reading.rate_hz)} Hz, ${formatClock(reading.duration_s)} long.${link ? " It plays in step with the video." : ""}`}
        >
          <Findings reading={reading} onShow={(time) => clock.seek(time)} />
          <Suspense fallback={<Waiting />}>
            <HandReplay
              clock={clock}
              recordingId={recordingId}
              analysisId={analysis.id}
              taskId={report.session.task.id}
              repetitions={draft.whole ? [{ ...draft.whole, excluded: false }] : draft.repetitions}
              handedness={report.handedness}
              markedFinger={markedFinger}
            />
          </Suspense>
          <Transport clock={clock} />
          <SignalPlot
            recordingId={recordingId}
            analysisId={analysis.id}
            channels={channels}
            span={zoom.span}
            clock={clock}
            draft={draft}
          />
          <ViewControls
            available={reading.channels}
            channels={channels}
            onChannels={setChannels}
            zoom={zoom}
          />
          <RepetitionPanel
            recordingId={recordingId}
            edited={analysis.edited}
            draft={draft}
            clock={clock}
            zoom={zoom}
          />
        </Section>
      </div>
    </>
  );
}
