"""What the cycles of one refinement share: the sampled frames and the teacher's boxes.

Each is made on first use and then read from a folder, since every cycle is a new process.
"""

import hashlib
import shutil
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from surehand.detector.boxes import Detections
from surehand.detector.inference import Predictor
from surehand.detector.sampling import Frames, sample_frames
from surehand.detector.storage import written_whole
from surehand.progress import Progress
from surehand.video.decoding import Video

FORMAT_VERSION = 1


class Workspace:
    def __init__(
        self, work_dir: Path, videos: Sequence[Video], *, long_side: int, backbone: Path | None
    ) -> None:
        self._videos, self._long_side, self._backbone = videos, long_side, backbone
        files = [(video.path.name, video.path.stat().st_size) for video in videos]
        key = hashlib.sha256(repr((FORMAT_VERSION, long_side, files)).encode()).hexdigest()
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
            sample_frames(self._videos, self._long_side, progress).save(path)
        return Frames.load(path)

    def teacher_boxes(
        self, key: str, frames: Frames, progress: Progress
    ) -> list[Detections] | None:
        """The teacher's boxes on `frames`, which `key` names; None when there is no teacher."""
        path = self._folder / f"teacher-{key}.npz"
        if not path.exists():
            if self._teacher is None:
                return None
            found = self._teacher.detect(frames.images(progress))
            with written_whole(path) as partial:
                np.savez(partial, *(np.column_stack([f.xyxy, f.confidence]) for f in found))
        with np.load(path) as stored:
            tables = (stored[f"arr_{index}"] for index in range(len(frames)))
            return [Detections.of(table[:, :4], table[:, 4]) for table in tables]

    @cached_property
    def _teacher(self) -> Predictor | None:
        # One failure settles it for the whole refinement, so that all its cycles are judged alike.
        if self._no_teacher.exists():
            return None
        # timm takes seconds to import, and only the first cycle needs it.
        from surehand.detector.teacher import TeacherUnavailableError, load_teacher

        try:
            return load_teacher(self._backbone)
        except TeacherUnavailableError as error:
            with written_whole(self._no_teacher) as partial:
                partial.write_text(str(error))
            return None
