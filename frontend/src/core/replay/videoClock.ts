import { clamp } from "@mantine/hooks";

import { Clock } from "./clock";

/** Times closer than this are the same: a container rounds them. */
export const SAME_S = 0.001;
/** A follower that is further out than this jumps. Nearer, it hurries or dawdles, unnoticed. */
const ASTRAY_S = 0.6;
/** The speeds that browsers play. */
const [SLOWEST, FASTEST] = [1 / 16, 16];

/** Safari, Firefox and Chrome each tell it in their own way. */
function hasSound(video: HTMLVideoElement & Partial<Sounding>) {
  return Boolean(
    video.audioTracks?.length || video.mozHasAudio || video.webkitAudioDecodedByteCount,
  );
}

interface Sounding {
  audioTracks: { length: number };
  mozHasAudio: boolean;
  webkitAudioDecodedByteCount: number;
}

/** A clock that a video element drives. It keeps its place when the element is replaced. */
export class VideoClock extends Clock {
  duration = Infinity;
  override leads = true;
  /** When the frame on screen is, which lags `time` while a seek is under way. */
  shown = 0;
  /** Only if the lab keeps sound. */
  hasSound = false;
  private video?: HTMLVideoElement;
  /** The time that the element last reported or was sent to. */
  private reached = 0;

  /** The element's `ref`. */
  attach = (video: HTMLVideoElement) => {
    const stop = new AbortController();
    const on = (event: keyof HTMLMediaElementEventMap, react: () => void) =>
      video.addEventListener(
        event,
        () => {
          react();
          this.announce();
        },
        stop,
      );
    on("durationchange", () => (this.duration = video.duration || Infinity));
    on("canplay", () => (this.hasSound = hasSound(video)));
    on("play", () => (this.playing = !video.paused));
    on("pause", () => (this.playing = !video.paused));
    on("ended", () => this.reach(video.duration));
    on("seeking", () => this.reach(video.currentTime));
    on("seeked", () => (this.shown = video.currentTime));
    // A video that is out of sight presents no frames.
    on("timeupdate", () => {
      if (Math.abs(video.currentTime - this.time) > ASTRAY_S) this.reach(video.currentTime);
    });
    const onFrame: VideoFrameRequestCallback = (_now, { mediaTime }) => {
      request = video.requestVideoFrameCallback(onFrame);
      this.shown = mediaTime;
      if (!video.seeking && (!video.paused || mediaTime > this.time)) this.reach(mediaTime);
      this.announce();
    };
    let request = video.requestVideoFrameCallback(onFrame);

    this.video = video;
    this.reached = 0;
    this.apply();
    return () => {
      stop.abort();
      video.cancelVideoFrameCallback(request);
      this.video = undefined;
    };
  };

  reveal() {
    this.video?.scrollIntoView({ block: "center" });
  }

  private reach(time: number) {
    this.reached = time;
    if (this.leads) this.time = time;
  }

  protected apply() {
    const { video } = this;
    if (!video) return;
    const behind = this.time - (this.leads || video.paused ? this.reached : video.currentTime);
    const catchingUp = this.playing && !this.leads && !video.paused;
    const jump = catchingUp
      ? Math.abs(behind) > ASTRAY_S * Math.max(this.speed, 1) && !video.seeking
      : Math.abs(behind) > SAME_S / 2 || (!this.leads && !this.playing && !video.paused);
    if (jump) video.currentTime = this.reached = this.time;
    const haste = catchingUp && !jump ? clamp(Math.round(behind * 20) / 10, -0.5, 0.5) : 0;
    video.playbackRate = clamp(this.speed * (1 + haste), SLOWEST, FASTEST);
    if (!this.playing) video.pause();
    // Playing a video that has ended would rewind it. A pause that comes before playing has begun
    // rejects the promise, and is no fault.
    else if (video.paused && (jump || !video.ended)) video.play().catch(() => undefined);
  }
}
