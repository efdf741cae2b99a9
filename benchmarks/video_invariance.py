"""Whether a video's metrics depend on how it was saved, and how near rendered truth they come.

python -m benchmarks.video_invariance DATA_FOLDER [--weights W]
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.video_copies import write_copy
from surehand.detector.inference.loading import load_predictor
from surehand.detector.inference.predictor import Predictor
from surehand.detector.weights import STARTER
from surehand.geometry.boxes import centres
from surehand.motion.metric import values_of
from surehand.tracking.metrics import MeasuredVideo, measure_tracked
from surehand.tracking.tracker import track_hands
from surehand.video.io.decoding import VideoReader
from tests.tracking import scenes

COPIES = {
    "Rotated, with a tag": (["transpose=clock"], 90),
    "Half resolution": (["scale=iw/2:ih/2"], 0),
    "Double resolution": (["scale=iw*2:ih*2"], 0),
    "25 frames a second": (["fps=25"], 0),
    "60 frames a second": (["fps=60"], 0),
    "Variable rate, a fifth dropped": (["select=gt(random(0),0.2)"], 0),
}


def measured(path: Path, predictor: Predictor, **options: float) -> MeasuredVideo:
    return measure_tracked(
        track_hands(VideoReader(path, name=path.name), predictor), name=path.name, **options
    )


def compare_copies(source: Path, scratch: Path, predictor: Predictor) -> None:
    def row(label: str, path: Path, first: dict[str, float] | None = None) -> dict[str, float]:
        analysis = measured(path, predictor).analysis
        found = values_of(analysis.metrics)
        changes = (
            f"{key} {found[key]:6.1f} ({found[key] / (first or found)[key] - 1:+.1%})"
            for key in ("path_length", "movements", "duration")
        )
        coverage = [f"{hand.share:.0%}" for hand in analysis.coverage]
        print(f"{label:<32}", *changes, *coverage, *analysis.warnings, sep="  ", flush=True)
        return found

    original = row("Original", source)
    for label, (filters, rotation) in COPIES.items():
        row(label, write_copy(source, scratch, *filters, rotation=rotation), original)


def compare_with_truth(scratch: Path, predictor: Predictor) -> None:
    for seed, apart in ((4, 0), (5, 15), (6, 35), (7, -20), (8, 80)):
        truth = centres(scenes.shoot(scratch, *scenes.crossings(10, apart=apart), seed=seed))
        found = measured(scratch, predictor, mm_per_pixel=1)
        error = values_of(found.analysis.metrics)["path_length"] / (20 * 260) - 1
        clear = np.abs(truth[:, 0, 0] - truth[:, 1, 0]) > 150
        swapped = (np.abs(centres(found.tracks.xyxy) - truth)[clear, :, 0] > 75).any(axis=1)
        print(f"Crossing {apart:2} px apart: path {error:+.1%}, {swapped.sum()} frames swapped")
        scenes.shoot(scratch, *(np.tile(hand[0], (300, 1)) for hand in scenes.reaches()), seed=seed)
        still = values_of(measured(scratch, predictor).analysis.metrics)
        print(f"Still hands: {still['movements']:.0f} movements, path {still['path_length']:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--weights", type=Path, default=STARTER)
    arguments = parser.parse_args()
    predictor = load_predictor(arguments.weights)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder, "video.mp4")
        compare_copies(arguments.data / "suturing/suturing.mp4", scratch, predictor)
        compare_with_truth(scratch, predictor)


if __name__ == "__main__":
    main()
