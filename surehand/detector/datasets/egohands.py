"""EgoHands' own format: a folder for each video, with its frames and their `polygons.mat`."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import scipy.io

from surehand.detector.datasets.examples import Annotation, Example
from surehand.detector.datasets.pictures import is_picture, picture_size
from surehand.errors import InputError


def read(_root: Path, files: Sequence[Path]) -> list[Example]:
    return [
        example
        for path in files
        if path.name == "polygons.mat"
        for example in _read_video(path, [each for each in files if each.parent == path.parent])
    ]


def _read_video(path: Path, files: Sequence[Path]) -> list[Example]:
    frames, video = list(filter(is_picture, files)), path.parent.name
    sizes = [picture_size(frame) for frame in frames]
    try:
        # The rows carry no frame numbers: they follow the frames' order. MATLAB counts from 1.
        rows = scipy.io.loadmat(path)["polygons"].ravel()
        hands = [
            [
                Annotation.outlined([(np.asarray(hand) - 0.5) / size])
                for hand in row
                if hand.size > 4
            ]
            for row, size in zip(rows, sizes, strict=False)
        ]
    except Exception as error:  # scipy passes on whatever a damaged file causes.
        raise InputError(
            f"The polygons.mat of {video} is damaged, or has outlines outside its frames. Use the "
            "files as EgoHands publishes them."
        ) from error
    if len(frames) > len(rows):
        raise InputError(
            f"{video} has {len(frames)} frames and outlines for {len(rows)}. Remove the pictures "
            "that are not part of EgoHands."
        )
    return [Example(frame, found, video) for frame, found in zip(frames, hands, strict=True)]
