from sqlalchemy import select

from app.core.audit import service as audit
from app.core.database import Db
from app.core.files.models import StoredFile
from app.core.jobs import service as jobs
from app.core.queries import add, find
from app.people.models import Account
from app.training.datasets import service as datasets
from app.training.pretraining.models import Pretraining
from app.training.pretraining.schemas import PretrainingInput, WeightedDataset
from app.video.detectors.models import Detector
from surehand.detector import PretrainingReport


def start(db: Db, form: PretrainingInput, *, by: Account) -> Pretraining:
    sources = [
        WeightedDataset(id=each.id, name=datasets.ready(db, each.id).name, weight=each.weight)
        for each in form.datasets
    ]
    base = form.base_detector_id and find(db, select(Detector), form.base_detector_id)
    pretraining = Pretraining(name=form.name, datasets=sources, plan=form.plan, base_detector=base)
    jobs.enqueue(db, "pretrain_detector", add(db, pretraining).id)
    audit.record(db, by, "started", pretraining)
    return pretraining


def finish(
    db: Db, pretraining: Pretraining, report: PretrainingReport, weights: StoredFile
) -> None:
    base = pretraining.base_detector
    detector = Detector(
        id=weights.owner_id,
        name=pretraining.name,
        weights=weights,
        learnt_from_erased=bool(base and base.learnt_from_erased),
    )
    pretraining.detector, pretraining.report = add(db, detector), report
