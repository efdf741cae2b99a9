"""A refinement's cycle, ended as its job would end it, with no training."""

from uuid import uuid4

from app.core.files.models import StoredFile
from app.training.refinements import service
from surehand.detector.refinement.results import CycleOutcome
from surehand.detector.training.scores import DetectorScore


def finish(db, refinement, merit):
    """End the present cycle with this score. The starting detector's is 0.5."""
    cycle = refinement.cycles[-1]
    before, after = (
        DetectorScore(precision=1, recall=1, map50=m, map50_95=m) for m in (0.5, merit)
    )
    counts = {name: 0 for name in CycleOutcome.model_fields if name.startswith(("frames", "boxes"))}
    outcome = CycleOutcome(
        number=cycle.number,
        labelled_by="teacher",
        checked_against="teacher",
        before=before,
        after=after,
        notes=[],
        **counts,
    )
    cycle.job.state = "done"
    service.finish_cycle(db, cycle, outcome, StoredFile(owner_id=uuid4(), size=1, sha256=""))
    return refinement.state, len(refinement.cycles)
