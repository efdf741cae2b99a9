import { Button } from "@mantine/core";
import { IconVideo } from "@tabler/icons-react";
import { useState } from "react";
import { Link } from "react-router";

import { api } from "@/core/api/client";
import type { CameraView, FrameChoice, VideoRow } from "@/core/api/schema";
import { EmptyState } from "@/core/ui/EmptyState";
import { Loaded } from "@/core/ui/Loaded";
import { Page } from "@/core/ui/Page";
import { type ListPage, pageQuery, Pager, STEADY } from "@/core/ui/paging";
import { ProgressBar } from "@/core/ui/ProgressBar";
import { Section } from "@/core/ui/Section";
import { useRouteId } from "@/core/ui/urlParams";

import { CameraVideo } from "./CameraVideo";
import { useCameras } from "./queries";
import { ReferenceNotice } from "./ReferenceNotice";
import { ViewEditor } from "./ViewEditor";

export default function CameraPage() {
  const camera_id = useRouteId();
  const [page, setPage] = useState(1);
  const view = api.useQuery("get", "/api/v1/cameras/{camera_id}/view", {
    params: { path: { camera_id } },
  });
  const query = { camera_id, ...pageQuery(page) };
  const videos = api.useQuery("get", "/api/v1/videos", { params: { query } }, STEADY);
  return (
    <Page
      title={view.data?.name ?? "Camera set-up"}
      back={{ to: "/detectors", label: "Camera set-ups and detectors" }}
    >
      <ReferenceNotice camera={useCameras().data?.find(({ id }) => id === camera_id)} />
      <Loaded query={view}>
        {(view) => (
          <Loaded query={videos}>
            {(list) => (
              <SetUp
                key={view.id}
                view={view as CameraView}
                list={list as ListPage<VideoRow>}
                onPage={setPage}
              />
            )}
          </Loaded>
        )}
      </Loaded>
    </Page>
  );
}

/** The middle of a video, since a phone is often still being touched at its start. */
function frameOf({ id, tracking }: VideoRow): FrameChoice {
  return { video_id: id, time_s: Math.floor((tracking?.result.info.duration_s ?? 0) / 2) };
}

interface Props {
  view: CameraView;
  list: ListPage<VideoRow>;
  onPage: (page: number) => void;
}

function SetUp({ view, list, onPage }: Props) {
  const { reference_frame: saved, videos, videos_waiting } = view;
  const [frame, setFrame] = useState(
    saved && !saved.in_bin ? { video_id: saved.video_id, time_s: saved.time_s } : undefined,
  );
  const proposed = list.items.find(({ playable }) => playable) ?? list.items[0];
  if (!frame && proposed) setFrame(frameOf(proposed));

  function drawOn(video: VideoRow) {
    setFrame(frameOf(video));
    scrollTo({ top: 0 });
  }
  const ready = videos - videos_waiting;
  return (
    <>
      <Section
        title="Masks and scale"
        lead="Masks keep faces and badges out of every picture that is shown, exported or trained on. A known length gives distances in millimetres. Both hold only while a video shows the same view as the reference frame: in any other, masks blur all but the hands, and distances are in hand-widths."
      >
        {!frame && (
          <EmptyState
            icon={IconVideo}
            title="No video to draw on yet"
            action={
              <Button component={Link} to="/upload">
                Upload a video
              </Button>
            }
          >
            Fix the camera in its place, film a few seconds of the bench with a ruler on it, and
            upload that with this camera set-up.
          </EmptyState>
        )}
        <ViewEditor view={view} frame={frame} onFrame={setFrame} />
      </Section>
      {list.total > 0 && (
        <Section title="Its videos">
          {videos_waiting > 0 && (
            <ProgressBar label={`Ready to watch: ${ready} of ${videos}`} share={ready / videos} />
          )}
          {list.items.map((video) => (
            <CameraVideo
              key={video.id}
              video={video}
              onDrawOn={video.id === frame?.video_id ? undefined : () => drawOn(video)}
            />
          ))}
          <Pager list={list} onChange={onPage} />
        </Section>
      )}
    </>
  );
}
