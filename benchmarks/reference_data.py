"""Results that are known for other people's data: python -m benchmarks.reference_data DATA

DATA holds `cfs/` (Weka's example tables), `glove-files/`, `ninapro/`, `hands/egohands/` and
`suturing/labelled/`. It prints a line for each check, and exits with 1 if any is wrong.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.glove_reading import file_outcomes
from surehand.detector import STARTER, evaluate_dataset, open_dataset
from surehand.glove import check_quality, find_repetitions, read_recording
from surehand.skill import CfsSelector

Outcome = tuple[bool, str]

WEKA = {
    "iris": ([3, 4], 0.887),
    "diabetes": ([2, 6, 8], 0.164),
    "ionosphere": ([1, 3, 4, 5, 6, 7, 8, 14, 18, 21, 27, 28, 29, 34], 0.523),
    "cpu_standardised": ([2, 3, 6], 0.916),
}
"""The attributes that Weka's CFS selects, counted from 1, and their merit."""
LEAST_MAP50 = 0.89


def cfs(data: Path) -> Iterator[Outcome]:
    for name, (attributes, merit) in WEKA.items():
        lines = (data / f"cfs/{name}.arff").read_text().splitlines()
        table = np.array([row.split(",") for row in lines if row.strip() and row[0] not in "%@"])
        numeric = name == "cpu_standardised"
        target = table[:, -1].astype(float) if numeric else table[:, -1]
        selector = CfsSelector(numeric_target=numeric).fit(table[:, :-1].astype(float), target)
        chosen = (selector.get_support(indices=True) + 1).tolist()
        right = chosen == attributes and abs(selector.merit_ - merit) <= 0.0005
        yield right, f"CFS on {name}: {len(chosen)} features, merit {selector.merit_:.3f}"


def glove_files(data: Path) -> Iterator[Outcome]:
    return file_outcomes(data / "glove-files")


def repetitions(data: Path) -> Iterator[Outcome]:
    """Each found repetition holds the middle of a true one, and the other way round."""
    for name, truth in json.loads((data / "ninapro/repetitions.json").read_text()).items():
        recording = read_recording(data / "ninapro" / name)
        found = find_repetitions(recording)
        matched = len(found) == len(truth) and all(
            ours[0] < sum(theirs) / 2 < ours[1] and theirs[0] < sum(ours) / 2 < theirs[1]
            for ours, theirs in zip(found, truth, strict=True)
        )
        faults = check_quality(recording, found)
        yield matched and not faults, f"{name}: {len(found)} repetitions, {len(faults)} faults"


def held_out_clip(data: Path) -> Iterator[Outcome]:
    """The names say nothing of the clips, but each clip has 100 consecutive ones."""
    with open_dataset(data / "hands/egohands", name="EgoHands") as dataset:
        clips = [int(each.path.stem) // 100 for each in dataset.examples if each.held_out]
    right = len(clips) == 100 and len(set(clips)) == 1
    yield right, f"EgoHands: {len(clips)} frames of {len(set(clips))} clip(s) held out"


def starter(data: Path) -> Iterator[Outcome]:
    score = evaluate_dataset(data / "suturing/labelled", name="suturing", weights=STARTER)
    yield score.map50 >= LEAST_MAP50, f"The starter on real gloves: mAP50 {score.map50:.3f}"


def main() -> None:
    data, wrong = Path(sys.argv[1]), 0
    for check in (cfs, glove_files, repetitions, held_out_clip, starter):
        for right, outcome in check(data):
            print(f"{'right' if right else 'WRONG'}  {outcome}", flush=True)
            wrong += not right
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
