"""An endless, repeatable supply of batches from several datasets, in bounded memory."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count

import numpy as np

from surehand.detector.data.examples import HAND, ImageDataset, LabelledImage
from surehand.detector.hardware import MAX_LANES
from surehand.detector.synthetic.hands import PosedHand, random_figure
from surehand.detector.training import views
from surehand.detector.training.labels import Label
from surehand.detector.training.pretraining_plan import PretrainingPlan
from surehand.detector.training.trainer import Batch
from surehand.detector.weights import hands_among
from surehand.errors import InputError
from surehand.geometry.boxes import Detections
from surehand.geometry.images import Image
from surehand.geometry.warping import scale_to

_CACHE_BYTES = 10**9
_FIGURES_IN_USE = 128
_NEW_FIGURES_IN_A_BATCH = 2
"""Drawing a hand takes longer than learning from it, so each serves in several pictures."""


@dataclass(frozen=True)
class TrainingSource:
    dataset: ImageDataset
    weight: float = 1
    """How often its pictures are drawn, against other sources and whatever their sizes."""


def learnable(dataset: ImageDataset) -> list[LabelledImage]:
    """The pictures that are not held out. Left, right, gloved and bare are all just hands."""
    hands = hands_among(dataset.classes)
    return [
        replace(
            example,
            annotations=[
                replace(each, kind=HAND) if each.kind in hands else each
                for each in example.annotations
            ],
        )
        for example in dataset.targets()
        if not example.held_out
    ]


class Mixture:
    def __init__(self, sources: Sequence[TrainingSource], plan: PretrainingPlan, side: int) -> None:
        self._examples = [learnable(source.dataset) for source in sources]
        for source, examples in zip(sources, self._examples, strict=True):
            if not examples:
                raise InputError(f"Every scene of {source.dataset.name} is held out. Leave it out.")
        everything = ImageDataset("", [each for examples in self._examples for each in examples])
        self.classes, self.size = everything.classes, len(everything.examples)
        if not self.classes:
            raise InputError("The datasets have no boxes to learn from. Add a labelled dataset.")
        weights = np.array([source.weight for source in sources])
        self._chances, self._plan, self._side = weights / weights.sum(), plan, side
        self._image = lru_cache(_CACHE_BYTES // (12 * side**2))(self._read)
        self._figure = lru_cache(2 * _FIGURES_IN_USE)(self._draw)

    def batches(self) -> Iterator[Batch]:
        """Each batch has a seed of its own, so threads can work ahead in any order."""
        waiting: deque[Future[Batch]] = deque()
        with ThreadPoolExecutor(MAX_LANES) as pool:
            for number in count():
                waiting.append(pool.submit(self._batch, number))
                if len(waiting) > MAX_LANES:
                    yield waiting.popleft().result()

    def _batch(self, number: int) -> Batch:
        rng = np.random.default_rng([self._plan.seed, number])

        def any_figure() -> PosedHand:
            oldest = number * _NEW_FIGURES_IN_A_BATCH
            return self._figure(oldest + int(rng.integers(_FIGURES_IN_USE)))

        batch = []
        for source in rng.choice(len(self._chances), self._plan.batch_size, p=self._chances):
            example = self._examples[source][rng.integers(len(self._examples[source]))]
            view = views.random_view(self._image(example), example.annotations, self._side, rng)
            if self._plan.augmentation == "full":
                view = views.augment_fully(view, any_figure if HAND in self.classes else None, rng)
            else:
                view = views.augment_plainly(view, rng)
            batch.append((view.picture, self._label(view)))
        return batch

    def _read(self, example: LabelledImage) -> Image:
        image = example.image()
        return scale_to(image, min(2 * self._side, max(image.shape[:2])))

    def _draw(self, number: int) -> PosedHand:
        return random_figure(self._side, [self._plan.seed, number, 1, 1])

    def _label(self, view: views.View) -> Label:
        boxes = Detections.of(
            [each.corners for each in view.annotations],
            class_id=[self.classes.index(each.kind) for each in view.annotations],
        )
        return Label(boxes, Detections.of(view.slivers).xyxy)
