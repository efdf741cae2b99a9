"""The gloves, detectors and models behind figures, described without anything a person typed."""

import hashlib
from dataclasses import dataclass, field

from sqlalchemy import ColumnElement, Text, cast, func, select

from app.assessment.skill.models import Score, SkillModel
from app.core.database import Db
from app.glove.models import Assessment
from app.sessions.models import Session
from app.training.refinements.models import Cycle, Refinement
from app.video.detectors.models import STARTER_ID
from app.video.models import IS_SHOWN, Camera, Tracking, Video
from surehand.motion import Basis, deciding_fields
from surehand.skill import INPUT_NAMES

Instruments = dict[tuple[str, int], "Instrument"]
"""By the `instrument` and the `version` of a basis."""


@dataclass
class Instrument:
    source: str
    label: str
    settings: str
    units: dict[str, str] = field(default_factory=dict)
    """By measure, for those whose unit does not depend on the basis."""
    code_versions: set[str] = field(default_factory=set)


def in_use(db: Db, *which: ColumnElement[bool]) -> Instruments:
    """Those that measured these sessions."""
    return _gloves(db, *which) | _detectors(db, *which) | _models(db, *which)


def measured_by(measure: str, basis: Basis, instrument: Instrument) -> str:
    """A label that is equal for two figures of a measure exactly when they can be compared."""
    matters = deciding_fields(measure, basis.source)
    if "instrument" in matters:
        words = [instrument.label]
    else:
        words = [f"{basis.source}-{basis.version}" if "source" in matters else "clock"]
    if basis.covers != "attempt":
        words.append(basis.covers)
    if "setup" in matters and basis.setup:
        words.append(f"setup-{hashlib.sha256(basis.setup.encode()).hexdigest()[:8]}")
    words += [getattr(basis, name) or "" for name in matters if name.endswith("_unit")]
    return "-".join(words)


def _gloves(db: Db, *which: ColumnElement[bool]) -> Instruments:
    turn = func.row_number().over(
        partition_by=(Assessment.layout, Assessment.code_version, cast(Assessment.basis, Text))
    )
    ranked = select(Assessment.id, turn.label("turn")).join(Session)
    firsts = ranked.where(*which, Assessment.current).subquery()
    samples = select(Assessment.basis, Assessment.summary, Assessment.code_version).where(
        Assessment.id.in_(select(firsts.c.id).where(firsts.c.turn == 1))
    )
    found: Instruments = {}
    for basis, summary, code_version in db.execute(samples):
        channels = len(summary.channels) + len(summary.ignored)
        label = basis.instrument.replace("glove-", f"glove-{basis.version}-")
        glove = found.setdefault(
            (basis.instrument, basis.version),
            Instrument("glove", label, f"{channels} channels, metric version {basis.version}"),
        )
        glove.units |= {metric.key: metric.unit for metric in summary.metrics}
        glove.code_versions.add(code_version)
    return found


def _detectors(db: Db, *which: ColumnElement[bool]) -> Instruments:
    alike = (Tracking.detector_id, Tracking.metric_version, Tracking.code_version)
    ranked = (
        select(Tracking.id, func.row_number().over(partition_by=alike).label("turn"))
        .select_from(Session)
        .join(Video)
        .join(Camera, Camera.id == Video.camera_id)
        .join(Tracking, IS_SHOWN)
        .where(*which, Tracking.current)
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
    found: Instruments = {}
    for detector_id, version, code_version, result in db.execute(samples):
        name = "starter" if detector_id == STARTER_ID else detector_id.hex[:8]
        settings = f"{origins.get(detector_id, 'imported weights')}, metric version {version}"
        detector = found.setdefault(
            (str(detector_id), version), Instrument("video", f"detector-{version}-{name}", settings)
        )
        detector.units |= {metric.key: metric.unit for metric in result.metrics}
        detector.code_versions.add(code_version)
    return found


def _models(db: Db, *which: ColumnElement[bool]) -> Instruments:
    used = select(Score.model_id).join(Session).where(*which, Score.value.is_not(None))
    return {
        (str(model.id), 0): Instrument(
            "model",
            f"model-{model.version}-{model.id.hex[:8]}",
            f"version {model.version} for {model.task.name}, {model.recipe} recipe, predicting "
            f"{model.target} from {INPUT_NAMES[model.input_kind]}, trained on "
            f"{model.card.sessions} sessions of {model.card.people} people, "
            f"{model.card.protocol} validation",
            {"score": "points" if model.target == "rating" else "0 to 1"},
        )
        for model in db.scalars(
            select(SkillModel).where(SkillModel.active, SkillModel.id.in_(used))
        )
        if model.card
    }
