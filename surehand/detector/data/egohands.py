"""EgoHands' own format: a folder for each video, with its frames and their `polygons.mat`."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from surehand.confinement import run_confined
from surehand.detector.data.examples import Annotation, LabelledImage
from surehand.detector.data.pictures import is_picture, picture_size
from surehand.errors import InputError


def read(_root: Path, files: Sequence[Path]) -> list[LabelledImage]:
    paths = [path for path in files if path.name == "polygons.mat"]
    if not paths:
        return []
    listing = json.dumps(list(map(str, paths))).encode()
    lines = run_confined("surehand.detector.data.matlab", listing).stdout.split(b"\n")[:-1]
    if len(lines) < len(paths):
        raise _damaged(paths[len(lines)])
    return [
        example
        for path, line in zip(paths, lines, strict=True)
        for example in _read_video(path, json.loads(line), files)
    ]


def _read_video(
    path: Path, rows: list[list[list[float]]], files: Sequence[Path]
) -> list[LabelledImage]:
    video = path.parent.name
    frames = [each for each in files if each.parent == path.parent and is_picture(each)]
    sizes = [picture_size(frame) for frame in frames]
    try:
        # The rows carry no frame numbers: they follow the frames' order. MATLAB counts from 1.
        hands = [
            [Annotation.outlined([(np.asarray(hand) - 0.5) / size]) for hand in row]
            for row, size in zip(rows, sizes, strict=False)
        ]
    except ValueError as error:
        raise _damaged(path) from error
    if len(frames) > len(rows):
        raise InputError(
            f"{video} has {len(frames)} frames and outlines for {len(rows)}. Remove the pictures "
            "that are not part of EgoHands."
        )
    return [LabelledImage(frame, found, video) for frame, found in zip(frames, hands, strict=True)]


def _damaged(path: Path) -> InputError:
    return InputError(
        f"The polygons.mat of {path.parent.name} is damaged, or has outlines outside its frames. "
        "Use the files as EgoHands publishes them."
    )
