"""The gloves, detectors and models behind figures, described without anything a person typed."""

from dataclasses import dataclass, field

from sqlalchemy import ColumnElement, Text, cast, func, select

from app.database import Db
from app.detectors.models import STARTER_ID
from app.progress.measures import VIDEO_LENGTHS, video_basis
from app.recordings.models import Assessment
from app.refinements.models import Cycle, Refinement
from app.sessions.models import Session
from app.skill import footage, scores
from app.skill.models import SkillModel
from app.videos.models import Tracking
from surehand.skill.inputs import INPUT_NAMES


@dataclass
class Instrument:
    source: str
    label: str
    settings: str
    units: dict[str, str]
    """By measure."""
    code_versions: set[str] = field(default_factory=set)


def by_basis(db: Db, *which: ColumnElement[bool]) -> dict[str, Instrument]:
    """Those that these sessions have figures from, by their `basis` in `progress.attempts`."""
    return _gloves(db, *which) | _detectors(db, *which) | _models(db, *which)


def _gloves(db: Db, *which: ColumnElement[bool]) -> dict[str, Instrument]:
    turn = func.row_number().over(partition_by=(Assessment.layout, Assessment.code_version))
    usable = select(Assessment.id, turn.label("turn")).join(Session)
    ranked = usable.where(*which, Assessment.current, Assessment.unscorable.is_(None)).subquery()
    samples = select(Assessment.summary, Assessment.code_version).where(
        Assessment.id.in_(select(ranked.c.id).where(ranked.c.turn == 1))
    )
    found: dict[str, Instrument] = {}
    for summary, code_version in db.execute(samples):
        settings = f"{len(summary.channels)} channels, metric version {summary.metric_version}"
        units = {metric.key: metric.unit for metric in summary.metrics}
        glove = Instrument("glove", summary.layout, settings, units)
        found.setdefault(summary.layout, glove).code_versions.add(code_version)
    return found


def _detectors(db: Db, *which: ColumnElement[bool]) -> dict[str, Instrument]:
    alike = (Tracking.detector_id, Tracking.metric_version, Tracking.unit, Tracking.code_version)
    ranked = (
        select(Tracking.id, func.row_number().over(partition_by=alike).label("turn"))
        .join(Session, Tracking.id == footage.telling_tracking_id())
        .where(*which, cast(Tracking.values, Text) != "{}")
        .subquery()
    )
    samples = select(*alike, Tracking.result).where(
        Tracking.id.in_(select(ranked.c.id).where(ranked.c.turn == 1))
    )
    cycles = select(Cycle.detector_id, Cycle.number, Refinement.recipe).join(Refinement)
    origins = {
        detector_id: f"refined on the lab's videos for {number} cycles by the {recipe} recipe"
        for detector_id, number, recipe in db.execute(cycles)
    }
    origins[STARTER_ID] = "the weights that come with Surehand"
    found: dict[str, Instrument] = {}
    for detector_id, version, unit, code_version, result in db.execute(samples):
        name = "starter" if detector_id == STARTER_ID else detector_id.hex[:8]
        settings = f"{origins.get(detector_id, 'imported weights')}, metric version {version}"
        label = f"detector-{version}-{name}"
        for metric in result.metrics:
            if metric.key in VIDEO_LENGTHS and unit == "mm":
                basis = video_basis(detector_id, version, unit)
                scaled = f"{settings}, lengths in millimetres by the camera's scale"
                detector = found.setdefault(basis, Instrument("video", f"{label}-mm", scaled, {}))
            else:
                basis = video_basis(detector_id, version)
                detector = found.setdefault(basis, Instrument("video", label, settings, {}))
            detector.units[metric.key] = metric.unit
            detector.code_versions.add(code_version)
    return found


def _models(db: Db, *which: ColumnElement[bool]) -> dict[str, Instrument]:
    used = {model_id for _, model_id in scores.active_values(db, *which).values()}
    return {
        str(model.id): Instrument(
            "model",
            f"model-{model.version}-{model.id.hex[:8]}",
            f"version {model.version} for {model.task.name}, {model.recipe} recipe, predicting "
            f"{model.target} from {INPUT_NAMES[model.input_kind]}, trained on "
            f"{model.card.sessions} sessions of {model.card.people} people, "
            f"{model.card.protocol} validation",
            {"score": "points" if model.target == "rating" else "0 to 1"},
        )
        for model in db.scalars(select(SkillModel).where(SkillModel.id.in_(used)))
        if model.card
    }
