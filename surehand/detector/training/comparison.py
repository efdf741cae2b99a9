"""A detector's score on a dataset: one cell of RoHan's Tables 1, 2 and 4."""

from collections.abc import Mapping, Sequence

from surehand.detector.data.examples import ImageDataset
from surehand.detector.data.reading import scorable
from surehand.detector.inference.predictor import Predictor
from surehand.detector.network import LoadedDetector
from surehand.detector.training.evaluation import evaluate
from surehand.detector.training.pretraining_plan import DatasetScore
from surehand.detector.weights import hands_among
from surehand.errors import InputError
from surehand.geometry.boxes import Detections
from surehand.progress import Progress, ignore_progress, reporting


def score_on_dataset(
    detector: LoadedDetector,
    dataset: ImageDataset,
    *,
    held_out_only: bool,
    progress: Progress = ignore_progress,
) -> DatasetScore:
    """Hands of any name match each other. Other classes, such as tools, match by name."""
    examples = scorable(dataset, held_out_only=held_out_only)
    known, wanted = detector.spec.classes, dataset.target_classes
    by_class = not hands_among(wanted)
    if unknown := [name for name in wanted if by_class and name not in known]:
        raise InputError(
            f"{dataset.name} has boxes of {unknown[0]}, and the detector knows {', '.join(known)}. "
            "Give the classes the same names."
        )
    truth = [
        Detections.of(
            example.hands.xyxy,
            class_id=[known.index(each.kind) if by_class else 0 for each in example.annotations],
        )
        for example in examples
    ]
    images = (example.image() for example in reporting(examples, progress))
    score = evaluate(Predictor.of(detector, every_class=by_class), images, truth, by_class=by_class)
    return DatasetScore(dataset=dataset.name, pictures=len(examples), score=score)


def markdown_table(rows: Mapping[str, Sequence[DatasetScore]]) -> str:
    """A row for each detector and a column for each dataset, as in the paper."""
    columns = [f"{cell.dataset} ({cell.pictures})" for cell in next(iter(rows.values()))]
    table = [["Precision / recall / mAP50", *columns], ["---"] * (1 + len(columns))]
    for name, cells in rows.items():
        scores = [cell.score for cell in cells]
        table.append(
            [name, *(f"{s.precision:.2f} / {s.recall:.2f} / {s.map50:.2f}" for s in scores)]
        )
    return "\n".join(f"| {' | '.join(row)} |" for row in table)
