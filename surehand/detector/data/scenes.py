"""Splitting by video or scene. Neighbouring frames on both sides would flatter any detector."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.cluster import hierarchy, vq

from surehand.detector.data.examples import ImageDataset, LabelledImage
from surehand.errors import InputError
from surehand.geometry.images import Image
from surehand.progress import Progress, reporting
from surehand.tables import read_text_table

FILE = "scenes.csv"
HELD_OUT_SHARE = 0.2

_COLUMNS = ("picture", "scene", "held_out")
_SAME_SCENE = 0.63
"""The mean distance between `_look`s, from 0 to 1.41, up to which pictures are of one scene."""
_MOST_LOOKS = 2000
_LAYOUT_FOLDERS = re.compile(r"images?|data|obj_\w+_data|default|(train|val|valid|test)\d*", re.I)
_NUMBERED = re.compile(r"(.*?)[-_. ]*(frame|img|image)?[-_ ]*\d+(_(jpe?g|png)\.rf\.\w+)?", re.I)
_CAMERA_PREFIX = re.compile(r"(dsc[nf]?|pxl|photo|picture|p)?", re.I)


def split(
    dataset: ImageDataset, root: Path, files: Sequence[Path], progress: Progress
) -> ImageDataset:
    """Give every example a scene, and hold out about a fifth of them in whole scenes."""
    if listing := next((path for path in files if path.name == FILE), None):
        return replace(dataset, examples=_as_listed(dataset.examples, listing))
    scenes = _scenes(dataset.examples, root, progress)
    held_out = hold_out(scenes)
    examples = [
        replace(example, scene=scene, held_out=scene in held_out)
        for example, scene in zip(dataset.examples, scenes, strict=True)
    ]
    return replace(dataset, examples=examples)


def hold_out(scenes: Sequence[str]) -> set[str]:
    """From each picture's scene, the scenes that come nearest to a fifth of the pictures."""
    sizes, wanted = Counter(scenes), HELD_OUT_SHARE * len(scenes)
    names = list(sizes)
    chosen, count = set(), 0
    for index in np.random.default_rng(0).permutation(len(names)):
        # A scene fits if it overshoots by less than a quarter of what is wanted.
        if count < wanted and count + sizes[names[index]] <= 1.25 * wanted:
            chosen.add(names[index])
            count += sizes[names[index]]
    return chosen or ({min(names, key=sizes.__getitem__)} if len(names) > 1 else set())


def _scenes(examples: Sequence[LabelledImage], root: Path, progress: Progress) -> list[str]:
    videos = [example.scene or _video_of(example.path.relative_to(root)) for example in examples]
    if len({Path(video).parent for video in videos}) == 1:  # A zip's one folder says nothing.
        videos = [Path(video).name for video in videos]
    one_name = len(set(videos)) == 1 and not examples[0].scene
    frames = Counter(videos)
    stills = [
        at for at, video in enumerate(videos) if one_name or video == "-" or frames[video] == 1
    ]
    if stills:
        looks = np.array([_look(examples[at].image()) for at in reporting(stills, progress)])
        for at, group in zip(stills, _alike(looks), strict=True):
            videos[at] = f"scene {group}"
    return videos


def _video_of(path: Path) -> str:
    """`folder/name`, where the name is what precedes a frame's number, or else a dash."""
    folders = [part for part in path.parts[:-1] if not _LAYOUT_FOLDERS.fullmatch(part)]
    numbered = _NUMBERED.fullmatch(path.stem)
    named = numbered and not _CAMERA_PREFIX.fullmatch(numbered[1])
    return "/".join([*folders, numbered[1] if numbered and named else "-"])


def _look(image: Image) -> NDArray[np.float32]:
    """A unit vector of the picture's colours, which changes little as hands move about."""
    small = cv2.resize(image, (48, 48), interpolation=cv2.INTER_AREA)
    counts = cv2.calcHist([small], [0, 1, 2], None, [6] * 3, [0, 256] * 3).ravel()
    return np.asarray(np.sqrt(counts / counts.sum()), np.float32)


def _alike(looks: NDArray[np.float32]) -> list[int]:
    if len(looks) == 1:
        return [1]
    # Grouping a bounded sample, and giving the rest their nearest's group, keeps the time linear.
    sample = looks[np.random.default_rng(0).permutation(len(looks))[:_MOST_LOOKS]]
    groups = hierarchy.fclusterdata(sample, _SAME_SCENE, "distance", method="average")
    return [int(groups[at]) for part in np.array_split(looks, 64) for at in vq.vq(part, sample)[0]]


def _as_listed(examples: Sequence[LabelledImage], listing: Path) -> list[LabelledImage]:
    rows = {
        row["picture"]: row for _, row in read_text_table(listing, name=FILE, required=_COLUMNS)
    }
    listed, sides = [], dict[str, bool]()
    for example in examples:
        row = rows.get(example.path.name.strip())
        if not row or not row["scene"] or row["held_out"].lower() not in ("yes", "no"):
            raise InputError(
                f"{FILE} needs a row for {example.path.name}, with its scene, and yes or no under "
                "held_out. Mend it, or delete it to split afresh."
            )
        scene, held_out = row["scene"], row["held_out"].lower() == "yes"
        if sides.setdefault(scene, held_out) != held_out:
            raise InputError(f"{FILE} holds out only part of {scene}. Keep each scene on one side.")
        listed.append(replace(example, scene=scene, held_out=held_out))
    return listed


def write(examples: Sequence[LabelledImage], folder: Path) -> None:
    """Record the split, so that copies of a dataset, gloved ones included, keep it."""
    with (folder / FILE).open("w", encoding="utf-8", newline="") as file:
        rows = [(e.path.name, e.scene, "yes" if e.held_out else "no") for e in examples]
        csv.writer(file).writerows([_COLUMNS, *rows])
