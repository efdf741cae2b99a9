"""What the cycles of one refinement share: the sampled frames and the teacher's boxes.

Each is made on first use and then read from a folder, since every cycle is a new process.
"""

import hashlib
import shutil
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from surehand.detector.inference.predictor import Predictor
from surehand.detector.refinement.sampling import Frames, sample_frames
from surehand.detector.storage import written_whole
from surehand.geometry.boxes import Detections
from surehand.progress import Progress
from surehand.video.io.decoding import VideoReader
from surehand.video.privacy.masking import Masker

FORMAT_VERSION = 2


class Workspace:
    def __init__(
        self,
        work_dir: Path,
        videos: Sequence[VideoReader],
        *,
        long_side: int,
        backbone: Path | None,
        masker: Masker | None = None,
    ) -> None:
        self._videos, self._long_side, self._backbone = videos, long_side, backbone
        self._masker = masker
        masks = masker and masker.masks
        files = [(video.path.name, video.path.stat().st_size) for video in videos]
        key = hashlib.sha256(repr((FORMAT_VERSION, long_side, files, masks)).encode()).hexdigest()
        self._folder = work_dir / f"sample-{key[:16]}"
        self._no_teacher = self._folder / "no-teacher.txt"
        # Frames of a video that has since been withdrawn must not linger.
        for other in set(work_dir.glob("sample-*")) - {self._folder}:
            shutil.rmtree(other)

    @property
    def why_no_teacher(self) -> str | None:
        return self._no_teacher.read_text() if self._no_teacher.exists() else None

    def frames(self, progress: Progress) -> Frames:
        path = self._folder / "frames.npz"
        if not path.exists():
            sample_frames(self._videos, self._long_side, progress, self._masker).save(path)
        return Frames.load(path)

    def teacher_boxes(self, frames: Frames, progress: Progress) -> list[Detections] | None:
        """The teacher's boxes on `frames`, or None. It looks at each frame only once."""
        unseen = frames[np.flatnonzero(~self.seen_by_teacher(frames))]
        if len(unseen):
            if self._teacher is None:
                return None
            found = self._teacher.detect(unseen.images(progress))
            for key, boxes in zip(_keys(unseen), found, strict=True):
                self._tables[key] = np.column_stack([boxes.xyxy, boxes.confidence])
            with written_whole(self._folder / "teacher.npz") as partial:
                np.savez(partial, allow_pickle=False, **self._tables)
        tables = (self._tables[key] for key in _keys(frames))
        return [Detections.of(table[:, :4], table[:, 4]) for table in tables]

    def seen_by_teacher(self, frames: Frames) -> NDArray[np.bool_]:
        return np.array([key in self._tables for key in _keys(frames)], bool)

    @cached_property
    def _tables(self) -> dict[str, NDArray[np.float32]]:
        if not (path := self._folder / "teacher.npz").exists():
            return {}
        with np.load(path) as stored:
            return dict(stored)

    @cached_property
    def _teacher(self) -> Predictor | None:
        # One failure settles it for the whole refinement, so that all its cycles are judged alike.
        if self._no_teacher.exists():
            return None
        # timm takes seconds to import, and many cycles do not need it.
        from surehand.detector.inference.teacher import TeacherUnavailableError, load_teacher

        try:
            return load_teacher(self._backbone)
        except TeacherUnavailableError as error:
            with written_whole(self._no_teacher) as partial:
                partial.write_text(str(error))
            return None


def _keys(frames: Frames) -> list[str]:
    return [f"{video}-{at:.3f}" for video, at in zip(frames.video, frames.time_s, strict=True)]
