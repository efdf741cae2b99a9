"""Time and accuracy of a refinement on the suturing video, beside stock ultralytics calls.

    python benchmarks/refinement.py DATA_FOLDER [--recipe paper] [--cycles N] [--stock-size 320]

The labelled frames and EgoHands only score the weights; no choice is made from them.
"""

import argparse
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import cv2
import numpy as np

from surehand.detector.evaluation import evaluate_dataset
from surehand.detector.network import load_detector
from surehand.detector.refinement import run_cycle
from surehand.detector.results import CycleOutcome, Recipe, best_cycle, starting_weights_for
from surehand.detector.sampling import sample_frames
from surehand.detector.weights import STARTER
from surehand.progress import ignore_progress
from surehand.video.decoding import Video


@contextmanager
def timed(label: str) -> Iterator[None]:
    started, spent = time.perf_counter(), time.process_time()
    yield
    wall_s, cpu_s = time.perf_counter() - started, time.process_time() - spent
    print(f"{label}: {wall_s:.0f} s, {cpu_s:.0f} s of CPU", flush=True)


def report(weights: Path, data: Path) -> None:
    for name in ("suturing/labelled", "hands/egohands"):
        score = evaluate_dataset(data / name, name=name, weights=weights)
        print(f"  {name}:", *(f"{key} {value:.3f}" for key, value in score), flush=True)


def refine(video: Path, data: Path, folder: Path, recipe: Recipe, cycles: int) -> None:
    weights = [STARTER, *(folder / f"cycle-{number + 1}" for number in range(cycles))]
    outcomes: list[CycleOutcome] = []
    for number in range(1, cycles + 1):
        with timed(f"{recipe} recipe, cycle {number}"):
            outcome = run_cycle(
                [video],
                names=[video.name],
                number=number,
                weights=weights[starting_weights_for(outcomes)],
                out=weights[number],
                work_dir=folder / "work",
                recipe=recipe,
            )
        outcomes.append(outcome)
        print(" ", outcome.model_dump_json())
        report(weights[number], data)
    print("best cycle:", best_cycle(outcomes))


def stock_cycle(video: Path, folder: Path, size: int) -> Path:
    """`track`, then `train` for 5 epochs, on the frames that Surehand's own loop trains on."""
    import torch
    from ultralytics import YOLO
    from ultralytics.utils import YAML

    torch.save({"model": load_detector(STARTER).network, "train_args": {}}, folder / "starter.pt")
    for part in ("images", "labels"):
        (folder / part).mkdir()
    frames, _ = sample_frames([Video(video, name=video.name)], size, ignore_progress).split()
    labeller = YOLO(folder / "starter.pt")
    for index, image in enumerate(frames.images()):
        bgr = np.ascontiguousarray(image[..., ::-1])
        (result,) = labeller.track(bgr, persist=True, imgsz=size, conf=0.25, verbose=False)
        cv2.imwrite(str(folder / f"images/{index}.jpg"), bgr)
        rows = (f"0 {x} {y} {w} {h}\n" for x, y, w, h in result.boxes.xywhn.tolist())
        (folder / f"labels/{index}.txt").write_text("".join(rows))
    dataset = folder / "dataset.yaml"
    YAML.save(dataset, {"path": str(folder), "train": "images", "val": "images", "names": ["hand"]})
    model = YOLO(folder / "starter.pt")
    model.add_callback("on_train_start", lambda _: torch.set_num_threads(2))
    with patch("ultralytics.data.utils.check_font"):  # It would download one.
        model.train(data=dataset, epochs=5, imgsz=size, val=False, plots=False, project=folder)
    return folder / "train/weights/last.pt"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--recipe", choices=["default", "paper"], default="default")
    parser.add_argument("--cycles", type=int, default=2)
    parser.add_argument("--stock-size", type=int, help="Also run a stock cycle at this size.")
    arguments = parser.parse_args()
    video = arguments.data / "suturing/suturing.mp4"

    print("starter")
    report(STARTER, arguments.data)
    with tempfile.TemporaryDirectory() as folder:
        refine(video, arguments.data, Path(folder), arguments.recipe, arguments.cycles)
        if arguments.stock_size:
            with timed(f"stock ultralytics cycle at {arguments.stock_size}"):
                weights = stock_cycle(video, Path(folder), arguments.stock_size)
            report(weights, arguments.data)


if __name__ == "__main__":
    main()
