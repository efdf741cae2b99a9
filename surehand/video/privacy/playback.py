"""The copy of a video that browsers are given: its pictures, and at most its sound."""

from collections.abc import Callable, Iterator
from pathlib import Path

import av
import numpy as np
from av.bitstream import BitStreamFilterContext

from surehand.geometry.images import Image, fit
from surehand.progress import Progress, ignore_progress
from surehand.video.io.audio import SoundTrack
from surehand.video.io.decoding import VideoReader, time_of
from surehand.video.io.encoding import frame_of, open_mp4, write_h264
from surehand.video.privacy.masking import Masker

ENCODED_LONG_SIDE = 1280
MAX_COPIED_LONG_SIDE = 1920
MAX_KEY_FRAME_GAP_S = 10.5

_PLAYABLE_PROFILES = ("Constrained Baseline", "Baseline", "Main", "High")


def make_playback_copy(
    video: VideoReader,
    destination: Path,
    *,
    masker: Masker | None = None,
    keep_sound: bool = False,
    progress: Progress = ignore_progress,
) -> None:
    """Write a seekable H.264 MP4 that plays upright, with times from zero and no metadata."""
    alter = masker.mask if masker and masker.masks.hide_anything else None
    try:
        copied = (
            alter is None
            and _plays_as_it_is(video)
            and _copy_packets(video, destination, keep_sound, progress)
        )
    except av.FFmpegError:  # Damage that stops a copy is damage that the decoder can skip.
        copied = False
    if not copied:
        encode_copy(video, destination, alter=alter, keep_sound=keep_sound, progress=progress)
    progress(1)


def _plays_as_it_is(video: VideoReader) -> bool:
    first, info = video.first_frame, video.info
    with video.open() as (container, stream):
        return (
            "mp4" in container.format.name
            and info.codec == "h264"
            and stream.profile in _PLAYABLE_PROFILES
            and first.format.name in {"yuv420p", "yuvj420p"}
            and stream.sample_aspect_ratio in {None, 0, 1}
            and max(info.width, info.height) <= MAX_COPIED_LONG_SIDE
            and not (first.interlaced_frame or video.is_hdr)
        )


def _copy_packets(
    video: VideoReader, destination: Path, keep_sound: bool, progress: Progress
) -> bool:
    """Give up, with False, on a broken packet or on key frames too far apart to seek by."""
    key_frame_s = 0.0
    with video.open() as (container, stream), open_mp4(destination) as output:
        copy = output.add_stream_from_template(stream)
        # Exactly the turn that tracking sees: the file's own matrix may also mirror the picture.
        copy.set_display_rotation(round(video.first_frame.rotation / 90) * 90)
        # Slices and parameter sets only, since camcorders write their position into other units.
        pictures_only = BitStreamFilterContext("filter_units=pass_types=1-5|7-8", stream, copy)
        sound = SoundTrack(output, video if keep_sound else None)
        for original in container.demux(stream):
            if original.pts is None or original.dts is None:
                continue
            time_base = original.time_base
            origin = round(video.start_s / time_base)
            original.pts -= origin
            original.dts -= origin
            time_s = float(original.pts * time_base)
            if original.is_corrupt or time_s > key_frame_s + MAX_KEY_FRAME_GAP_S:
                return False
            if original.is_keyframe:
                key_frame_s = time_s
                progress(min(max(time_s / video.info.duration_s, 0), 1))
            sound.write_until(time_s)
            for packet in pictures_only.filter(original):
                packet.stream, packet.time_base = copy, time_base
                output.mux(packet)
    return True


def encode_copy(
    video: VideoReader,
    destination: Path,
    *,
    alter: Callable[[float, Image], Image] | None,
    keep_sound: bool = False,
    progress: Progress,
) -> None:
    """Encode every frame anew, as `alter` returns it for its time and picture."""
    info = video.info
    long_side = min(ENCODED_LONG_SIDE, max(info.width, info.height))
    width, height = fit(info.width, info.height, long_side)
    size = width + width % 2, height + height % 2  # yuv420p has no odd sizes.

    def frames() -> Iterator[av.VideoFrame]:
        for frame in video.frames(size, "rgb24" if alter else "yuv420p"):
            time_s = time_of(frame)
            progress(min(time_s / info.duration_s, 1))
            if alter:
                yield frame_of(alter(time_s, np.asarray(frame.to_ndarray())), time_s)
            else:
                yield frame

    sound_of = video if keep_sound else None
    write_h264(destination, frames(), size=size, frame_rate=info.frame_rate, sound_of=sound_of)
