"""How well a detector's boxes match reference boxes. Every class counts as a hand."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from faster_coco_eval import COCO, COCOeval_faster

from surehand.detector.boxes import CONFIDENT, Detections, iou, sizes
from surehand.detector.datasets import read_dataset
from surehand.detector.inference import Predictor
from surehand.detector.pacing import reporting
from surehand.detector.results import DetectorScore
from surehand.progress import Progress, ignore_progress
from surehand.video.decoding import Image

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
    predictor = Predictor.load(weights, cache_dir=cache_dir)
    images = (example.image() for example in reporting(examples, progress))
    return evaluate(predictor, images, [example.hands for example in examples])


def evaluate(
    predictor: Predictor, images: Iterable[Image], truth: Sequence[Detections]
) -> DetectorScore:
    return score(list(predictor.detect(images, min_confidence=MIN_CONFIDENCE)), truth)


def score(found: Sequence[Detections], truth: Sequence[Detections]) -> DetectorScore:
    """COCO's average precision over pictures, at least one of which must show a hand."""
    confident = [each.at_least(CONFIDENT) for each in found]
    hits = sum(_hits(*pair) for pair in zip(confident, truth, strict=True))
    evaluation = COCOeval_faster(_coco(truth), _coco(found), "bbox", print_function=lambda *_: None)
    evaluation.evaluate()
    evaluation.accumulate()
    # The axes are IoU, recall, class, size of box (all come first) and most boxes in a picture.
    by_overlap = evaluation.eval["precision"][:, :, 0, 0, -1].mean(axis=1)
    return DetectorScore(
        precision=hits / max(1, sum(map(len, confident))),
        recall=hits / sum(map(len, truth)),
        map50=by_overlap[0],
        map50_95=by_overlap.mean(),
    )


def _hits(found: Detections, truth: Detections) -> int:
    """Each box, the most confident first, claims the free reference box that it overlaps most."""
    free = np.ones(len(truth), bool)
    for overlap in iou(found.xyxy, truth.xyxy)[np.argsort(-found.confidence)]:
        if (overlap[free] >= 0.5).any():
            free[(overlap * free).argmax()] = False
    return int((~free).sum())


def _coco(pictures: Sequence[Detections]) -> COCO:
    boxes = [
        {
            "image_id": index,
            "category_id": 1,
            "bbox": [*box[:2].tolist(), *sizes(box).tolist()],
            "area": float(sizes(box).prod()),
            "score": float(confidence),
            "iscrowd": 0,
        }
        for index, picture in enumerate(pictures)
        for box, confidence in zip(picture.xyxy, picture.confidence, strict=True)
    ]
    return COCO(
        {
            "images": [{"id": index} for index in range(len(pictures))],
            "categories": [{"id": 1, "name": "hand"}],
            "annotations": [box | {"id": number} for number, box in enumerate(boxes, start=1)],
        }
    )
