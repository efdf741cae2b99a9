"""How well a detector's boxes match reference boxes.

Every class counts as a hand, unless `by_class` asks for each to be matched with its own.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from faster_coco_eval import COCO, COCOeval_faster

from surehand.detector.data.examples import LabelledImage
from surehand.detector.data.reading import read_dataset
from surehand.detector.inference.engine import Engine
from surehand.detector.inference.loading import fastest_engine
from surehand.detector.inference.predictor import Predictor
from surehand.detector.training.scores import DetectorScore
from surehand.detector.weights import DetectorSpec
from surehand.errors import InputError
from surehand.geometry.boxes import CONFIDENT, Detections, iou, sizes
from surehand.geometry.images import Image
from surehand.progress import Progress, ignore_progress, reporting

if TYPE_CHECKING:  # Scoring a converted detector must not wait for torch to be imported.
    from surehand.detector.network import LoadedDetector

# Average precision follows the whole curve, down to boxes that nothing would act on.
MIN_CONFIDENCE = 0.001


def evaluate_dataset(
    folder: Path,
    *,
    name: str,
    weights: Path,
    cache_dir: Path | None = None,
    progress: Progress = ignore_progress,
) -> DetectorScore:
    examples = read_dataset(folder, name=name)
    engine, spec = fastest_engine(weights, cache_dir)
    truth = reference_boxes(examples, spec, name=name)
    images = (example.image() for example in reporting(examples, progress))
    return _evaluate_on(engine, spec, images, truth)


def reference_boxes(
    examples: Sequence[LabelledImage], spec: DetectorSpec, *, name: str
) -> list[Detections]:
    """Each example's boxes, numbered as a detector of several things numbers its classes."""
    if spec.finds_hands or len(spec.classes) == 1:
        return [example.hands for example in examples]
    kinds = [[each.kind for each in example.annotations] for example in examples]
    if foreign := sorted({kind for each in kinds for kind in each} - set(spec.classes)):
        raise InputError(
            f"{name} has the class {foreign[0]}, and the detector has {', '.join(spec.classes)}. "
            "Name the dataset's classes as the detector does."
        )
    return [
        Detections.of(example.hands.xyxy, class_id=[spec.classes.index(kind) for kind in each])
        for example, each in zip(examples, kinds, strict=True)
    ]


def evaluate_detector(
    detector: "LoadedDetector",
    images: Iterable[Image],
    truth: Sequence[Detections],
) -> DetectorScore:
    from surehand.detector.inference.torch_engine import TorchEngine, fused

    return _evaluate_on(TorchEngine(fused(detector)), detector.spec, images, truth)


def _evaluate_on(
    engine: Engine, spec: DetectorSpec, images: Iterable[Image], truth: Sequence[Detections]
) -> DetectorScore:
    """A hand detector is scored on hands, and any other class by class."""
    by_class = not spec.finds_hands
    predictor = Predictor.on(engine, spec, every_class=by_class)
    return evaluate(predictor, images, truth, by_class=by_class)


def evaluate(
    predictor: Predictor,
    images: Iterable[Image],
    truth: Sequence[Detections],
    *,
    by_class: bool = False,
) -> DetectorScore:
    found = list(predictor.detect(images, min_confidence=MIN_CONFIDENCE))
    return score_detections(found, truth, by_class=by_class)


def score_detections(
    found: Sequence[Detections], truth: Sequence[Detections], *, by_class: bool = False
) -> DetectorScore:
    """COCO's average precision over pictures, at least one of which must show a hand."""
    if not by_class:
        found, truth = ([each.as_class(0) for each in side] for side in (found, truth))
    classes = np.unique(np.concatenate([each.class_id for each in truth])).tolist()
    confident = [each.at_least(CONFIDENT) for each in found]
    hits = sum(_hits(*pair) for pair in zip(confident, truth, strict=True))
    evaluation = COCOeval_faster(
        _coco(truth, classes), _coco(found, classes), "bbox", print_function=lambda *_: None
    )
    evaluation.evaluate()
    evaluation.accumulate()
    # The axes are IoU, recall, class, size of box (all come first) and most boxes in a picture.
    by_overlap = evaluation.eval["precision"][:, :, :, 0, -1].mean(axis=(1, 2))
    return DetectorScore(
        precision=hits / max(1, sum(map(len, confident))),
        recall=hits / sum(map(len, truth)),
        map50=by_overlap[0],
        map50_95=by_overlap.mean(),
    )


def _hits(found: Detections, truth: Detections) -> int:
    """Each box, the most confident first, claims the free reference box that it overlaps most."""
    free = np.ones(len(truth), bool)
    overlaps = iou(found.xyxy, truth.xyxy) * (found.class_id[:, None] == truth.class_id)
    for overlap in overlaps[np.argsort(-found.confidence)]:
        if (overlap[free] >= 0.5).any():
            free[(overlap * free).argmax()] = False
    return int((~free).sum())


def _coco(pictures: Sequence[Detections], classes: list[int]) -> COCO:
    boxes = [
        {
            "image_id": index,
            "category_id": int(class_id),
            "bbox": [*box[:2].tolist(), *sizes(box).tolist()],
            "area": float(sizes(box).prod()),
            "score": float(confidence),
            "iscrowd": 0,
        }
        for index, picture in enumerate(pictures)
        for box, confidence, class_id in zip(
            picture.xyxy, picture.confidence, picture.class_id, strict=True
        )
    ]
    return COCO(
        {
            "images": [{"id": index} for index in range(len(pictures))],
            "categories": [{"id": each, "name": str(each)} for each in classes],
            "annotations": [box | {"id": number} for number, box in enumerate(boxes, start=1)],
        }
    )
