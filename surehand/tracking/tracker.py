"""The one streaming pass over a video: decode, detect, and join the boxes into tracks."""

from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import tee

import cv2
import numpy as np

from surehand.detector.inference.predictor import Predictor
from surehand.errors import InputError
from surehand.geometry.boxes import CONFIDENT
from surehand.geometry.flow import small_grey
from surehand.progress import Progress, ignore_progress
from surehand.tracking.association import FAINT, FlowTracker
from surehand.tracking.camera_motion import CameraMotionEstimator
from surehand.tracking.tracklets import ROW, Footage, TrackedVideo, Tracklets
from surehand.tracking.viewpoint import ViewpointEstimator
from surehand.video.io.decoding import VideoReader


@contextmanager
def _opencv_on_one_thread() -> Iterator[None]:
    """On pictures this small its threads mostly wait, on cores that the detector needs."""
    before = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        yield
    finally:
        cv2.setNumThreads(before)


@_opencv_on_one_thread()
def track_hands(
    video: VideoReader, predictor: Predictor, progress: Progress = ignore_progress
) -> TrackedVideo:
    """Only a few pictures are held at a time; what accumulates is 32 bytes for each box."""
    tracker, arms, camera = FlowTracker(), ViewpointEstimator(), CameraMotionEstimator()
    times, table = array("d"), bytearray()
    frames, ahead = tee(video.images(predictor.input_size))
    detections = predictor.detect((image for _, image in ahead), min_confidence=FAINT)
    for (time_s, image), found in zip(frames, detections, strict=True):
        grey = small_grey(image)
        rows, earlier = tracker.update(time_s, grey, found)
        for part in (rows, *earlier):
            table += part.tobytes()
        hands = rows["xyxy"][rows["confidence"] >= CONFIDENT]
        arms.update(time_s, image, hands)
        camera.update(time_s, grey, hands)
        times.append(time_s)
        progress(min(time_s / video.info.duration_s, 1))

    if len(times) < 2:
        raise InputError(f"{video.name} has no frames with usable times. Export it again.")
    duration_s = round(times[-1] + float(np.median(np.diff(times))), 4)
    info = video.info.model_copy(update={"duration_s": duration_s})
    rows = np.frombuffer(table, ROW)
    in_order = rows[np.argsort(rows["frame"], kind="stable")]
    return TrackedVideo(
        Footage(info=info, viewpoint=arms.viewpoint(), damaged=video.damaged),
        Tracklets(np.array(times), in_order, info.width / info.height),
        camera.steps(),
    )
