import { Box, Group, Loader } from "@mantine/core";
import {
  IconPlayerSkipBack,
  IconPlayerSkipForward,
  IconZoomIn,
  IconZoomOut,
} from "@tabler/icons-react";
import { useRef } from "react";

import type { SkillReport, VideoReport } from "@/core/api/schema";
import { useMe } from "@/core/auth/me";
import { useClock } from "@/core/replay/clock";
import { act, type Keys } from "@/core/replay/keys";
import { Shortcuts } from "@/core/replay/Shortcuts";
import { useZoom } from "@/core/replay/zoom";
import { CommentBox } from "@/sessions/comments/CommentBox";
import { useGuide } from "@/sessions/tasks/queries";

import type { ActiveVideo } from "./activeVideo";
import { Caption } from "./Caption";
import { Controls, PLAYING_SHORTCUTS, playingKeys, Tool } from "./Controls";
import { useCorrections } from "./corrections";
import { CORRECTING_SHORTCUTS, CorrectionTools } from "./CorrectionTools";
import { useFullScreen } from "./fullScreen";
import { HandOverlay } from "./HandOverlay";
import { HeatOverlay } from "./HeatOverlay";
import { trackingJobs } from "./jobs";
import { gloveLaneCount, GloveLanes, SpeedLanes } from "./lanes";
import { commentMarks, goToMark, measuredMarks, taskMarks } from "./marks";
import { MarkLegend } from "./MarkSymbol";
import { PersonPicker } from "./PersonPicker";
import { Picture, sourceOf } from "./Picture";
import classes from "./player.module.css";
import { PlayerFrame } from "./PlayerFrame";
import { Example, OtherCamera } from "./SyncedVideos";
import { Timeline } from "./Timeline";
import { useTimeline, useTracks } from "./tracks";
import { nextOf, HEAT, useView } from "./view";
import { viewKeys, viewShortcuts, ViewSwitches } from "./ViewSwitches";

/** Each video holds a connection, and a browser allows a server six. */
const MOST_OTHER_CAMERAS = 2;

interface Props {
  report: SkillReport;
  video: VideoReport;
  activeVideo: ActiveVideo;
}

export function Player({ report: { session, recordings, comments }, video, activeVideo }: Props) {
  const { isStaff } = useMe();
  const { clock, choices, linkTo, choose } = activeVideo;
  const result = video.tracking?.result;
  const [view, setView] = useView();
  const screen = useFullScreen();
  const zoom = useZoom(clock);
  const tracks = useTracks(video, clock);
  const timeline = useTimeline(video);
  const corrector = useCorrections(video, clock);
  const commentField = useRef<HTMLInputElement>(null);

  const playable = choices.filter((each) => each.playable);
  const cameras = playable.filter(({ id }) => id !== video.id && linkTo(id));
  const gloves = recordings.flatMap(({ id, analysis }) => {
    const link = linkTo(id);
    return analysis && link ? { id, analysis, link } : [];
  });
  const glove = view.glove ? gloves[0] : undefined;
  const offered = {
    boxes: !!result,
    trails: !!result,
    heat: !!result,
    example: !!useGuide(session.task.id)?.has_clip,
    cameras: cameras.length > 0,
    glove: gloves.length > 0,
    sound: useClock(clock, ({ hasSound }) => hasSound),
  };
  const viewer = { view, setView, offered };

  const { start_s, end_s, speed_factor } = corrector.current;
  const task = [start_s ?? result?.task_s?.[0], end_s ?? result?.task_s?.[1]];
  const remarks = commentMarks(comments, linkTo);
  const marks = [
    ...measuredMarks(result, timeline),
    ...taskMarks(task, corrector.stitches),
    ...remarks,
  ];
  const speedLanes = result ? 2 : 0;
  const measuring = corrector.saving || (result && trackingJobs(video).length > 0);

  const keys = (): Keys => ({
    ...playingKeys({ clock, tracks, screen }),
    ...viewKeys(viewer),
    "[": () => goToMark(clock, marks, -1),
    "]": () => goToMark(clock, marks, 1),
    "+": () => zoom.by(2),
    "=": () => zoom.by(2),
    "-": () => zoom.by(0.5),
    c: () => choose(nextOf(playable, video).id),
    ...(isStaff && {
      m: () => commentField.current?.focus(),
      i: corrector.startHere,
      o: corrector.endHere,
      k: corrector.toggleStitch,
      w: corrector.swapHands,
    }),
  });

  return (
    <PlayerFrame screen={screen} onKeyDown={({ nativeEvent }) => act(keys(), nativeEvent)}>
      <div className={classes.stage}>
        <Picture
          key={video.id}
          clock={clock}
          source={sourceOf(video.id)}
          label={video.name}
          sound={view.sound}
          onClick={() => clock.toggle()}
        >
          {result && timeline && view.heat !== "none" && (
            <HeatOverlay heat={timeline.heat} hands={HEAT[view.heat].hands} info={result.info} />
          )}
          {tracks && <HandOverlay clock={clock} tracks={tracks} {...view} />}
          {tracks && isStaff && view.boxes && (
            <PersonPicker clock={clock} tracks={tracks} corrector={corrector} />
          )}
          <Caption clock={clock} marks={remarks} />
          <div role="status" className={classes.status}>
            {measuring && (
              <>
                <Loader size={12} color="white" /> Measuring again
              </>
            )}
          </div>
        </Picture>
        {view.cameras &&
          cameras
            .slice(0, MOST_OTHER_CAMERAS)
            .map((other) => (
              <OtherCamera
                key={`beside ${other.id}`}
                video={other}
                main={clock}
                link={linkTo(other.id)}
                view={view}
                onChoose={() => choose(other.id)}
              />
            ))}
        {view.example && offered.example && (
          <Example
            taskId={session.task.id}
            main={clock}
            start={task[0] ?? 0}
            speedFactor={speed_factor}
          />
        )}
      </div>
      <Controls clock={clock} tracks={tracks} screen={screen}>
        <Group gap={4} wrap="nowrap">
          <Tool
            label="Previous mark"
            Icon={IconPlayerSkipBack}
            use={() => goToMark(clock, marks, -1)}
          />
          <Tool
            label="Next mark"
            Icon={IconPlayerSkipForward}
            use={() => goToMark(clock, marks, 1)}
          />
          <Tool label="Zoom in on the timeline" Icon={IconZoomIn} use={() => zoom.by(2)} />
          <Tool
            label="Zoom out of the timeline"
            Icon={IconZoomOut}
            disabled={zoom.isWhole}
            use={() => zoom.by(0.5)}
          />
        </Group>
      </Controls>
      <Timeline
        videoId={video.id}
        clock={clock}
        span={zoom.span}
        marks={marks}
        task={task}
        lanes={{
          count: speedLanes + (glove ? gloveLaneCount(glove) : 0),
          draw: (x) => (
            <>
              {result && <SpeedLanes timeline={timeline} x={x} />}
              {glove && <GloveLanes glove={glove} firstPlace={speedLanes} x={x} />}
            </>
          ),
        }}
      />
      <Group justify="space-between" gap="xs">
        <ViewSwitches {...viewer} />
        <Group gap="2px 12px">
          <MarkLegend marks={marks} />
        </Group>
      </Group>
      {isStaff && (
        <div className={classes.tools}>
          <CommentBox
            sessionId={session.id}
            label="Comment at this moment"
            input={commentField}
            moment={() => ({ video_id: video.id, time_s: clock.time })}
            onFocus={() => clock.pause()}
          />
          <CorrectionTools corrector={corrector} clock={clock} />
        </div>
      )}
      <Box component="details" visibleFrom="md" className={classes.hints}>
        <summary>Keys, once you have clicked or tabbed into the player</summary>
        <Shortcuts
          keys={{
            ...PLAYING_SHORTCUTS,
            "[ ]": "previous or next mark",
            "+ −": "zoom",
            ...viewShortcuts(viewer),
            ...(playable.length > 1 && { C: "next camera" }),
            ...(isStaff && { M: "comment", ...CORRECTING_SHORTCUTS }),
          }}
        />
      </Box>
    </PlayerFrame>
  );
}
