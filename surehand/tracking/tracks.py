"""Where each of the two hands is in every frame of a video."""

import csv
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self, TextIO

import numpy as np
from numpy.typing import NDArray

from surehand.errors import InputError
from surehand.geometry.boxes import POSSIBLE, Boxes
from surehand.tracking.results import HANDS
from surehand.values import Value

FORMAT_VERSION = 1
_SAME_FRAME_S = 0.1

Box = tuple[float, float, float, float]


class TrackWindow(Value):
    """Every frame of a stretch of time. Boxes are x1, y1, x2, y2 in upright source pixels."""

    width: int
    height: int
    time_s: list[float]
    dominant: list[Box | None]
    non_dominant: list[Box | None]
    others: list[list[Box]]
    """Hands that were not taken for the subject's."""


@dataclass(frozen=True, eq=False)
class Tracks:
    """Hands lie along the second axis in the order of `HANDS`, and are NaN where unseen."""

    width: int
    height: int
    time_s: NDArray[np.float64]
    xyxy: NDArray[np.float32]
    """(frames, 2, 4), in upright source pixels."""
    confidence: NDArray[np.float32]
    """(frames, 2). The detector's, or 0 where optical flow carried the hand through a miss."""
    others: NDArray[np.float32] = field(default_factory=lambda: np.zeros((0, 5), np.float32))
    """Rows of frame, x1, y1, x2, y2, in order of frame: hands not taken for the subject's."""

    @property
    def seen(self) -> NDArray[np.bool_]:
        return ~np.isnan(self.confidence)

    def detected_at(self, time_s: float) -> Boxes:
        """In shares of the picture. A box that the detector does not back is left out, since it may
        have slipped onto a face or a badge."""
        frame = min(int(np.searchsorted(self.time_s, time_s - 1e-3)), len(self.time_s) - 1)
        if frame < 0 or abs(self.time_s[frame] - time_s) > _SAME_FRAME_S:
            return np.zeros((0, 4), np.float32)
        boxes = self.xyxy[frame][self.confidence[frame] >= POSSIBLE]
        return np.asarray(boxes / ((self.width, self.height) * 2), np.float32)

    def save(self, path: Path, **more: Any) -> None:
        """`more` arrays share the file, and `load` passes them over."""
        # Given a path, numpy would add an extension to it.
        with path.open("wb") as file:
            np.savez_compressed(
                file,
                version=FORMAT_VERSION,
                size=(self.width, self.height),
                time_s=self.time_s,
                xyxy=self.xyxy,
                confidence=self.confidence,
                others=self.others,
                **more,
            )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path, allow_pickle=False) as stored:
            if stored["version"] > FORMAT_VERSION:
                raise InputError(
                    "These tracks were saved by a newer Surehand. Upgrade to open them."
                )
            width, height = stored["size"].tolist()
            names = {"time_s", "xyxy", "confidence", "others"} & set(stored)
            return cls(width, height, **{name: stored[name] for name in names})

    def write_csv(self, text_file: TextIO) -> None:
        """One row for each hand in each frame where it was seen."""
        writer = csv.writer(text_file, lineterminator="\n")
        writer.writerow(["frame", "time_s", "hand", "x1", "y1", "x2", "y2", "confidence"])
        for frame, hand in np.argwhere(self.seen):
            corners = (f"{value:.1f}" for value in self.xyxy[frame, hand])
            time_s, confidence = self.time_s[frame], self.confidence[frame, hand]
            writer.writerow([frame, f"{time_s:.4f}", HANDS[hand], *corners, f"{confidence:.3f}"])

    def between(self, start_s: float, end_s: float) -> TrackWindow:
        """The frames from `start_s` up to, and not including, `end_s`."""
        frames = slice(*np.searchsorted(self.time_s, [start_s, end_s]))
        boxes, seen = self.xyxy[frames].astype(float).round(1), self.seen[frames]
        dominant, non_dominant = (
            [box if found else None for box, found in zip(each.tolist(), where, strict=True)]
            for each, where in zip(boxes.swapaxes(0, 1), seen.T, strict=True)
        )
        others: list[list[Box]] = [[] for _ in dominant]
        rows = slice(*np.searchsorted(self.others[:, 0], [frames.start, frames.stop]))
        for frame, x1, y1, x2, y2 in self.others[rows].astype(float).round(1).tolist():
            others[int(frame) - frames.start].append((x1, y1, x2, y2))
        return TrackWindow(
            width=self.width,
            height=self.height,
            time_s=self.time_s[frames].round(6).tolist(),
            dominant=dominant,
            non_dominant=non_dominant,
            others=others,
        )
