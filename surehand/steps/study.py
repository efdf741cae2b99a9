"""Movements from files, and marked attempts from a manifest with a `steps` column."""

from dataclasses import dataclass
from pathlib import Path

from surehand.detector.weights import STARTER
from surehand.errors import InputError
from surehand.glove.io.device import Device
from surehand.glove.io.reading import read_recording
from surehand.manifests import is_video, read_rows
from surehand.progress import Progress, ignore_progress, part_of
from surehand.steps.files import read_steps
from surehand.steps.labels import TimedStep
from surehand.steps.marked import MarkedAttempt
from surehand.steps.movement import Movement, movement_of_recording, movement_of_tracks

_SLACK_S = 1
_LEAST_WITHIN = 0.25
"""If fewer marks lie within their file, they count frames or milliseconds, or are another's."""


@dataclass(frozen=True)
class MovementReader:
    """How recordings are read, and videos tracked."""

    device: Device | None = None
    rate_hz: float | None = None
    weights: Path | None = None
    cache_dir: Path | None = None

    def read(
        self, path: Path, *, left_handed: bool = False, progress: Progress = ignore_progress
    ) -> Movement:
        if not is_video(path):
            recording = read_recording(
                path, name=path.name, device=self.device, rate_hz=self.rate_hz
            )
            return movement_of_recording(recording, left_handed=left_handed)
        from surehand.tracking.pipeline import analyse_video

        _, tracks = analyse_video(
            path,
            weights=self.weights or STARTER,
            left_handed=left_handed,
            cache_dir=self.cache_dir,
            progress=progress,
        )
        return movement_of_tracks(tracks, left_handed=left_handed)


@dataclass(frozen=True)
class MarkedStudy:
    attempts: list[MarkedAttempt]
    warnings: list[str]
    files: list[Path]
    """All that were read."""

    @property
    def has_video(self) -> bool:
        return any(each.movement.kind == "picture" for each in self.attempts)


def load_marked(
    manifest: Path, reader: MovementReader | None = None, *, progress: Progress = ignore_progress
) -> MarkedStudy:
    """A row's marks are on the clock of its `file`. Rows without marks are left out."""
    listed, warnings = [], []
    for row in read_rows(manifest, required=["steps"]):
        file = row.path_in("file") or row.videos[0]
        if marks := row.path_in("steps"):
            listed.append((row, file, marks, read_steps(marks)))
        else:
            warnings.append(f"{file.name} is left out: it has no steps.")
    if not listed:
        raise InputError(f"No row of {manifest.name} names a file of steps. Mark an attempt first.")
    attempts = []
    for place, (row, file, marks, steps) in enumerate(listed):
        share = part_of(progress, place / len(listed), (place + 1) / len(listed))
        movement = (reader or MovementReader()).read(
            file, left_handed=row.left_handed, progress=share
        )
        within = _within(steps, movement.duration_s)
        overrun = (
            f"{marks.name} goes on to {steps[-1].end_s:g} s, "
            f"and {file.name} lasts {movement.duration_s:.1f} s."
        )
        if len(within) < _LEAST_WITHIN * len(steps):
            raise InputError(f"{overrun} Give that file's own marks, in seconds.")
        if steps[-1].end_s > movement.duration_s + _SLACK_S:
            warnings.append(f"{overrun} The later marks are left out.")
        attempts.append(MarkedAttempt(file.name, row.subject, movement, within))
        share(1)
    return MarkedStudy(
        attempts, warnings, [each for _, file, marks, _ in listed for each in (file, marks)]
    )


def _within(steps: list[TimedStep], duration_s: float) -> list[TimedStep]:
    return [
        each.model_copy(update={"end_s": min(each.end_s, duration_s)})
        for each in steps
        if each.start_s < duration_s
    ]
