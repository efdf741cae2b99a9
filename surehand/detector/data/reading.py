"""A folder or a zip in, a dataset out, whichever format its labels have."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from surehand.detector.archives import unpack
from surehand.detector.data import coco, egohands, masks, scenes, yolo
from surehand.detector.data.examples import HAND, ImageDataset, LabelledImage
from surehand.detector.data.pictures import is_picture
from surehand.detector.data.summary import DatasetFormat
from surehand.errors import InputError
from surehand.progress import Progress, ignore_progress

_READERS = {"egohands": egohands.read, "yolo": yolo.read, "coco": coco.read, "masks": masks.read}
_ORDER: tuple[DatasetFormat, ...] = ("egohands", "yolo", "coco", "masks")
_LABEL_SUFFIXES = {".txt", ".json", ".xml", ".csv", ".mat", ".npy"}


@contextmanager
def open_dataset(
    source: Path,
    *,
    name: str,
    read_as: DatasetFormat | None = None,
    split: bool = True,
    scratch: Path | None = None,
    progress: Progress = ignore_progress,
) -> Iterator[ImageDataset]:
    """A zip is unpacked in `scratch` for as long as the block. Splitting looks at every picture."""
    if not source.exists():
        raise InputError(f"{name} does not exist. Give a dataset's folder or zip.")
    with tempfile.TemporaryDirectory(prefix="surehand-", dir=scratch) as unpacked:
        if source.is_file():
            unpack(source, Path(unpacked), name=name)
            source = Path(unpacked)
        files = _files(source)
        dataset = _read(source, files, name, read_as)
        yield scenes.split(dataset, source, files, progress) if split else dataset


def read_dataset(folder: Path, *, name: str) -> list[LabelledImage]:
    """A folder's examples, for scoring a detector on all of them."""
    return scorable(_read(folder, _files(folder), name, None))


def scorable(dataset: ImageDataset, *, held_out_only: bool = False) -> list[LabelledImage]:
    examples = dataset.targets(held_out_only=held_out_only)
    if any(example.annotations for example in examples):
        return examples
    if held_out_only and dataset.classes:
        raise InputError(f"{dataset.name} has no held-out scene with boxes. Use all its pictures.")
    raise InputError(
        f"{dataset.name} has no boxes. Put labels/NAME.txt beside each images/NAME.jpg."
    )


def _files(root: Path) -> list[Path]:
    return sorted(
        path
        for path in root.rglob("*")
        if not any(part.startswith((".", "__MACOSX")) for part in path.relative_to(root).parts)
        and path.is_file()
    )


def _read(root: Path, files: list[Path], name: str, read_as: DatasetFormat | None) -> ImageDataset:
    pictures = [path for path in files if is_picture(path)]
    if not pictures:
        raise InputError(f"{name} has no pictures. It needs the folders images/ and labels/.")
    for candidate in _ORDER:
        if read_as in (None, candidate) and (examples := _READERS[candidate](root, files)):
            return _with_hands_named(
                _with_storable_classes(ImageDataset(name, examples, candidate))
            )
    # Labels that were passed over would teach a detector that hands are background.
    unread = (
        path.name
        for path in files
        if path.suffix.lower() in _LABEL_SUFFIXES
        and not path.name.lower().startswith(("readme", "licen", scenes.FILE))
    )
    if read_as != "unlabelled" and (labels := next(unread, read_as)):
        raise InputError(
            f"{name} has no labels that match its pictures ({labels} does not). Give YOLO "
            "labels/, COCO JSON, masks/ or EgoHands' polygons.mat."
        )
    return ImageDataset(name, [LabelledImage(path, []) for path in pictures], "unlabelled")


def _with_storable_classes(dataset: ImageDataset) -> ImageDataset:
    for kind in dataset.classes:
        if re.search(r"[\0\ud800-\udfff]", kind):
            raise InputError(
                f"{dataset.name} has a class named {kind!a}, which is not text. Rename it."
            )
    return dataset


def _with_hands_named(dataset: ImageDataset) -> ImageDataset:
    """Labels that use only class 0, and do not name it, are of hands."""
    if dataset.classes != ["class 0"]:
        return dataset
    examples = [
        replace(example, annotations=[replace(each, kind=HAND) for each in example.annotations])
        for example in dataset.examples
    ]
    return replace(dataset, examples=examples)
