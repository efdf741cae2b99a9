"""Writing a dataset for other tools: YOLO for Label Studio and ultralytics, COCO for CVAT."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from surehand.detector.data import coco, scenes, yolo
from surehand.detector.data.examples import HAND, ImageDataset, LabelledImage, Picture
from surehand.detector.data.summary import ExportFormat
from surehand.progress import Progress, ignore_progress, reporting

_WRITERS = {"yolo": yolo.write, "coco": coco.write}


def write_dataset(
    pictures: Iterable[Picture], folder: Path, *, formats: Collection[ExportFormat]
) -> ImageDataset:
    """Fill a new or empty folder. Pictures of the same name are numbered apart."""
    (folder / "images").mkdir(parents=True)
    examples, taken = list[LabelledImage](), set[str]()
    for example, content in pictures:
        stem = example.path.stem
        if stem.casefold() in taken:
            numbered = (f"{stem}-{number}" for number in count(len(examples)))
            stem = next(each for each in numbered if each.casefold() not in taken)
        taken.add(stem.casefold())
        path = folder / "images" / f"{stem}{example.path.suffix}"
        path.write_bytes(content)
        examples.append(replace(example, path=path))
    dataset = ImageDataset(folder.name, examples, next(iter(formats)))
    for each in formats:
        _WRITERS[each](examples, dataset.classes or [HAND], folder)
    if all(example.scene for example in examples):
        scenes.write(examples, folder)
    return dataset


def original_pictures(
    dataset: ImageDataset, progress: Progress = ignore_progress
) -> Iterator[Picture]:
    """A dataset's own files, each checked to be a picture."""
    for example in reporting(dataset.examples, progress):
        example.image()
        yield example, example.path.read_bytes()
