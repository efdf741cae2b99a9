"""COCO's JSON: boxes, polygons, run-length masks and keypoints, in pixels."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import Annotated

import numpy as np
from faster_coco_eval.core import mask as run_lengths
from pydantic import BaseModel, Field, ValidationError

from surehand.detector.data.examples import (
    LANDMARKS,
    Annotation,
    LabelledImage,
    polygons_of,
    within_picture,
)
from surehand.detector.data.pictures import MAX_MEGAPIXELS, is_picture, picture_size
from surehand.errors import InputError

FILE = "annotations/instances_default.json"

_Id = int | str
_Pixels = Annotated[int, Field(ge=0, lt=2**31)]


class _Image(BaseModel):
    id: _Id
    file_name: str
    width: _Pixels | None = None
    height: _Pixels | None = None


class _RunLengths(BaseModel):
    size: tuple[int, int]
    counts: list[_Pixels] | str


class _Annotation(BaseModel):
    id: _Id | None = None
    image_id: _Id
    category_id: _Id
    bbox: list[float] | None = None
    segmentation: list[list[float]] | _RunLengths | None = None
    keypoints: list[float] | None = None


class _Category(BaseModel):
    id: _Id
    name: str


class _Document(BaseModel):
    images: list[_Image]
    annotations: list[_Annotation]
    categories: list[_Category]


def read(_root: Path, files: Sequence[Path]) -> list[LabelledImage]:
    pictures = defaultdict(list)
    for path in filter(is_picture, files):
        pictures[path.name].append(path)
    examples: dict[Path, LabelledImage] = {}
    for path in files:
        if path.suffix == ".json" and b'"annotations"' in path.read_bytes():
            for example in _read_file(path, pictures):
                if examples.setdefault(example.path, example) is not example:
                    raise InputError(
                        f"{path.name} labels {example.path.name} a second time. Keep one COCO "
                        "entry for each picture."
                    )
    return list(examples.values())


def _read_file(path: Path, pictures: dict[str, list[Path]]) -> list[LabelledImage]:
    try:
        document = _Document.model_validate(json.loads(path.read_bytes()))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise InputError(f"{path.name} is not COCO JSON. Mend {where}: {first['msg']}.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path.name} is not valid JSON ({error}). Export it again.") from error
    kinds = {each.id: (at, each.name) for at, each in enumerate(document.categories)}
    found = {image.id: _locate(image, path, pictures) for image in document.images}
    if len(found) < len(document.images):
        raise InputError(f"Two pictures in {path.name} have the same id. Export it again.")
    annotations: dict[_Id, list[Annotation]] = {image_id: [] for image_id in found}
    for number, entry in enumerate(document.annotations, start=1):
        try:
            _, size = found[entry.image_id]
            class_id, kind = kinds[entry.category_id]
            annotation = replace(_annotation(entry, kind, size), class_id=class_id)
            annotations[entry.image_id].append(annotation)
        except (KeyError, ValueError, RuntimeError) as error:
            cause = (
                "names a picture or category that the file does not list"
                if isinstance(error, KeyError)
                else "has no shape inside its picture. Give coordinates in the picture's pixels"
            )
            raise InputError(f"Annotation {number} of {path.name} {cause}.") from error
    return [
        LabelledImage(picture, annotations[image_id]) for image_id, (picture, _) in found.items()
    ]


def _locate(
    image: _Image, document: Path, pictures: dict[str, list[Path]]
) -> tuple[Path, tuple[int, int]]:
    """The picture and its size. Tools write paths of their own machine, so the end must do."""
    parts = PureWindowsPath(image.file_name).parts or ("",)
    candidates = pictures.get(parts[-1], [])
    alike = [path for path in candidates if path.parts[-len(parts) :] == parts] or candidates
    if len(alike) > 1:
        alike = [path for path in alike if path.is_relative_to(document.parent)] or [
            path for path in alike if path.parent.name in document.stem
        ]
    if len(alike) != 1:
        raise InputError(
            f"{document.name} lists {parts[-1]}, and the dataset has {len(candidates)} pictures "
            "of that name. Include each picture once."
        )
    width, height = picture_size(alike[0])
    stated = image.width or width, image.height or height
    if abs(stated[0] / stated[1] * height / width - 1) > 0.02:
        raise InputError(
            f"{document.name} takes {parts[-1]} for {stated[0]}x{stated[1]}, but upright it is "
            f"{width}x{height}. Use the pictures that were labelled."
        )
    return alike[0], stated


def _annotation(entry: _Annotation, kind: str, size: tuple[int, int]) -> Annotation:
    if isinstance(entry.segmentation, _RunLengths):
        outline = polygons_of(_decoded(entry.segmentation, size) > 0)
    else:
        polygons = [np.reshape(each, (-1, 2)) for each in entry.segmentation or [] if each]
        outline = [within_picture(polygon / size) for polygon in polygons]
    if entry.bbox:
        corner, extent = np.reshape(entry.bbox, (2, 2))
        if not (extent > 0).all() or (corner + extent <= 1).all():
            raise ValueError("a box without area, or in shares of the picture")
        box = Annotation.around(np.array([corner, corner + extent]) / size, kind)
        annotation = replace(box, outline=outline)
    else:
        annotation = Annotation.outlined(outline, kind)
    if entry.keypoints:
        return annotation.with_keypoints(np.reshape(entry.keypoints, (-1, 3)) / (*size, 1))
    return annotation


def _decoded(mask: _RunLengths, size: tuple[int, int]) -> np.ndarray:
    if mask.size != size[::-1] or size[0] * size[1] > MAX_MEGAPIXELS * 1e6:
        raise ValueError("a mask of another size than its picture")
    encoded = {"size": list(mask.size), "counts": mask.counts}
    if isinstance(mask.counts, list):
        encoded = run_lengths.frPyObjects(encoded, *mask.size)
    return np.asarray(run_lengths.decode(encoded))


def write(examples: Sequence[LabelledImage], classes: list[str], folder: Path) -> None:
    images, annotations = [], list[dict[str, object]]()
    for image_id, example in enumerate(examples, start=1):
        width, height = size = picture_size(example.path)
        images.append(_Image(id=image_id, file_name=example.path.name, width=width, height=height))
        for each in example.annotations:
            ids = {
                "id": len(annotations) + 1,
                "image_id": image_id,
                "category_id": classes.index(each.kind) + 1,
            }
            annotations.append(ids | _shapes(each, size))
    document = {
        "images": [image.model_dump() for image in images],
        "annotations": annotations,
        "categories": [{"id": at, "name": name} for at, name in enumerate(classes, start=1)],
    }
    (folder / FILE).parent.mkdir()
    (folder / FILE).write_text(json.dumps(document))


def _shapes(annotation: Annotation, size: tuple[int, int]) -> dict[str, object]:
    low, high = annotation.corners * size
    shapes = {
        "bbox": np.round([*low, *(high - low)], 3).tolist(),
        "area": round(float(np.prod(high - low)), 2),
        "iscrowd": 0,
        "segmentation": [(piece * size).round(2).ravel().tolist() for piece in annotation.outline],
    }
    if annotation.landmarks is not None:
        visible = np.column_stack([annotation.landmarks * size, np.full(LANDMARKS, 2)])
        shapes |= {"keypoints": visible.round(2).ravel().tolist(), "num_keypoints": LANDMARKS}
    return shapes
