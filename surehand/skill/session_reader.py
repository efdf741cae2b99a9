"""From the files of one of a study's sessions to what a model is given."""

from dataclasses import dataclass, replace
from pathlib import Path

from surehand.detector.weights import STARTER
from surehand.errors import InputError
from surehand.glove.analysis.repetitions import find_repetitions
from surehand.glove.analysis.summary import GloveSummary
from surehand.glove.io.device import Device
from surehand.glove.io.reading import read_recording
from surehand.glove.pipeline import summarise_files
from surehand.motion.attempts import Expectation, counted_file
from surehand.motion.metric import values_of
from surehand.progress import Progress, part_of
from surehand.skill.inputs import InputKind, VideoSummary, summarise_video
from surehand.skill.manifest import ManifestEntry
from surehand.skill.step_features import step_features
from surehand.steps.figures import step_figures
from surehand.steps.model import StepModel, find_steps
from surehand.steps.movement import Movement, movement_of_recording, movement_of_tracks
from surehand.tracking.attempts import showing_of


@dataclass(frozen=True)
class SessionReader:
    input_kind: InputKind
    device: Device | None
    rate_hz: float | None
    weights: Path | None
    cache_dir: Path | None
    step_model: StepModel | None
    stitches: int | None
    warnings: list[str]

    def glove(self, entry: ManifestEntry) -> GloveSummary:
        left_handed, file = entry.left_handed, entry.files[0]
        summary = summarise_files(
            entry.files, left_handed=left_handed, device=self.device, rate_hz=self.rate_hz
        )
        if self._steps_from != "glove" or summary.unscorable:
            return summary
        if len(entry.files) > 1:
            raise InputError(
                f"Steps need one recording a session, and {file.name} is one of several."
            )
        recording = read_recording(file, name=file.name, device=self.device, rate_hz=self.rate_hz)
        movement = movement_of_recording(recording, left_handed=left_handed)
        start_s = min((start for start, _ in find_repetitions(recording)), default=None)
        features = summary.default_features | self._step_features(file, movement, start_s)
        return summary.model_copy(update={"default_features": features})

    def video(self, entry: ManifestEntry, progress: Progress) -> VideoSummary:
        """The one that counts. All are tracked, since a short one may come first."""
        from surehand.tracking.pipeline import analyse_video

        count = len(entry.clips)
        analysed = [
            analyse_video(
                clip.path,
                weights=self.weights or STARTER,
                left_handed=entry.left_handed,
                cache_dir=self.cache_dir,
                progress=part_of(progress, place / count, (place + 1) / count),
            )
            for place, clip in enumerate(entry.clips)
        ]
        place = counted_file([showing_of(analysis) for analysis, _ in analysed], Expectation())
        (analysis, tracks), clip = analysed[place], entry.clips[place]
        values = values_of(analysis.metrics) if analysis.complete else {}
        summary = summarise_video(analysis, values, camera=clip.camera, detector="")
        if self._steps_from != "video" or summary.unscorable:
            return summary
        movement = movement_of_tracks(tracks, left_handed=entry.left_handed)
        start_s = analysis.task_s[0] if analysis.task_s else None
        return replace(summary, step_features=self._step_features(clip.path, movement, start_s))

    @property
    def _steps_from(self) -> InputKind | None:
        """Where a session has both, from what the step model was taught for."""
        if self.step_model is None:
            return None
        if self.input_kind != "both":
            return self.input_kind
        return "video" if self.step_model.spec.kind == "picture" else "glove"

    def _step_features(
        self, file: Path, movement: Movement, start_s: float | None
    ) -> dict[str, float]:
        assert self.step_model
        spec = self.step_model.spec
        try:
            found = find_steps(self.step_model, movement, stitches=self.stitches)
        except InputError as error:
            raise InputError(f"{file.name}: {error}") from error
        if not found.stitches:
            self.warnings.append(f"{file.name} has no figures of steps: it shows no whole stitch.")
        return step_features(
            step_figures(
                found.steps,
                spec.steps,
                last_step=spec.last_step,
                start_s=start_s,
                movement=movement,
            )
        )
