"""YOLO's text labels: one line for each box, polygon, or box with keypoints."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
import yaml
from pydantic import BaseModel, BeforeValidator, PositiveInt

from surehand.detector.data.examples import LANDMARKS, Annotation, LabelledImage, within_picture
from surehand.detector.data.pictures import is_picture
from surehand.errors import InputError

_CLASS_LISTS = ("classes.txt", "obj.names")
_BOX_AND_FLAT_LANDMARKS = 4 + 2 * LANDMARKS


def _or_none(value: object) -> object:
    return None if value in ("", "~", "null") else value


class _Description(BaseModel):
    """The parts of ultralytics' data.yaml that say what a line means."""

    names: dict[int, str] | list[str] = []
    kpt_shape: Annotated[tuple[PositiveInt, PositiveInt] | None, BeforeValidator(_or_none)] = None


def read(root: Path, files: Sequence[Path]) -> list[LabelledImage]:
    """A picture with no label file shows no hands, as YOLO has it."""
    pictures = [path for path in files if is_picture(path)]
    pictures = [path for path in pictures if "images" in path.relative_to(root).parts] or pictures
    present = set(files)
    label_files = [_label_file(root, picture) for picture in pictures]
    if present.isdisjoint(label_files):
        return []
    _refuse_strays(files, label_files)
    description = _describe(files)
    texts = [_text(path) if path in present else "" for path in label_files]
    _refuse_if_ambiguous(texts, description)
    return [
        LabelledImage(picture, _annotations(text, path.name, description))
        for picture, path, text in zip(pictures, label_files, texts, strict=True)
    ]


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")


def _label_file(root: Path, picture: Path) -> Path:
    parts = picture.relative_to(root).with_suffix(".txt").parts
    if "images" not in parts:
        return root.joinpath(*parts)
    last = len(parts) - 1 - parts[::-1].index("images")
    return root.joinpath(*parts[:last], "labels", *parts[last + 1 :])


def _refuse_strays(files: Sequence[Path], label_files: Sequence[Path]) -> None:
    """Labels without a picture, beside a picture without labels, point to a mistyped name."""
    folders = {path.parent for path in label_files if "labels" in path.parts}
    strays = {path for path in files if path.suffix == ".txt" and path.parent in folders}
    strays = {path for path in strays - set(label_files) if path.name not in _CLASS_LISTS}
    if strays and not set(files).issuperset(label_files):
        raise InputError(
            f"{min(strays).name} labels no picture, while some pictures have no labels. Give it "
            "its picture's name, or remove it."
        )


def _describe(files: Sequence[Path]) -> _Description:
    for path in (path for path in files if path.suffix in (".yaml", ".yml")):
        try:
            # This loader gives only text. The others follow tags that fail in many ways, and
            # merges with which a few lines fill the memory.
            description = _Description.model_validate(yaml.load(_text(path), yaml.BaseLoader))
        except (yaml.YAMLError, ValueError, OverflowError, RecursionError) as error:
            raise InputError(
                f"{path.name} is not a YOLO data file. It needs `names`, a list of the classes."
            ) from error
        if description.model_fields_set:
            return description
    listed = next((_text(path) for path in files if path.name in _CLASS_LISTS), "")
    return _Description(names=[name for line in listed.splitlines() if (name := line.strip())])


def _refuse_if_ambiguous(texts: Sequence[str], description: _Description) -> None:
    lengths = {len(line.split()) - 1 for text in texts for line in text.strip().splitlines()}
    if lengths == {_BOX_AND_FLAT_LANDMARKS} and description.kpt_shape is None:
        raise InputError(
            "Every label could be a polygon of 23 points or a box with 21 keypoints. For "
            "keypoints, add a data.yaml that says `kpt_shape: [21, 2]`."
        )


def _annotations(text: str, file_name: str, description: _Description) -> list[Annotation]:
    names = description.names
    kinds = dict(enumerate(names)) if isinstance(names, list) else names
    annotations = []
    for number, line in enumerate(text.splitlines(), start=1):
        if not line.strip():
            continue
        try:
            class_id, *values = map(float, line.split())
            if not 0 <= class_id < 2**31 or not class_id.is_integer():
                raise ValueError("not a class number")
            kind = kinds[int(class_id)] if kinds else f"class {class_id:.0f}"
            annotation = _annotation(values, kind, description.kpt_shape)
            annotations.append(replace(annotation, class_id=int(class_id)))
        except KeyError as error:
            raise InputError(
                f"Line {number} of {file_name} has class {error}, which is not among the "
                f"{len(kinds)} named classes. Name it in data.yaml or classes.txt."
            ) from error
        except ValueError as error:
            raise InputError(
                f"Line {number} of {file_name} is not a YOLO box, polygon or set of keypoints. "
                "Write a class number, then coordinates as shares of the picture, from 0 to 1."
            ) from error
    return annotations


def _annotation(values: list[float], kind: str, kpt_shape: tuple[int, int] | None) -> Annotation:
    if len(values) == 4 + 3 * LANDMARKS and kpt_shape is None:
        kpt_shape = (LANDMARKS, 3)
    if len(values) > 4 and kpt_shape is None:
        return Annotation.outlined([values], kind)
    centre, size = within_picture(values[:4])
    if not (size > 0).all():
        raise ValueError("a box without area")
    box = Annotation.around(np.clip([centre - size / 2, centre + size / 2], 0, 1), kind)
    if kpt_shape and len(values) > 4:
        return box.with_keypoints(np.reshape(values[4:], kpt_shape))
    return box


def write(examples: Sequence[LabelledImage], classes: list[str], folder: Path) -> None:
    """Boxes alone, which is the form that every YOLO tool reads."""
    (folder / "labels").mkdir()
    for example in examples:
        lines = [
            " ".join([str(classes.index(each.kind)), *(f"{value:.6f}" for value in _xywh(each))])
            for each in example.annotations
        ]
        _write_lines(folder / "labels" / f"{example.path.stem}.txt", lines)
    for name, held_out in (("train.txt", False), ("val.txt", True)):
        side = [f"./images/{each.path.name}" for each in examples if each.held_out == held_out]
        _write_lines(folder / name, side)
    _write_lines(folder / "classes.txt", classes)
    description = {"train": "train.txt", "val": "val.txt", "names": dict(enumerate(classes))}
    (folder / "data.yaml").write_text(yaml.safe_dump(description))


def _xywh(annotation: Annotation) -> list[float]:
    low, high = annotation.corners
    return [*(low + high) / 2, *(high - low)]


def _write_lines(path: Path, lines: list[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
