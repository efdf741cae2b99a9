"""Time and accuracy of a refinement on the suturing video, beside stock ultralytics calls.

    python benchmarks/refinement.py DATA_FOLDER [--recipe paper] [--cycles N] [--stock-size 640]
                                                [--shifted] [--corrupt]

The labelled frames and EgoHands only score the weights; no choice is made from them.
"""

import argparse
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from unittest.mock import patch

import av
import cv2
import numpy as np

from surehand.detector.network import load_detector
from surehand.detector.refinement.cycle import RefinementSetup
from surehand.detector.refinement.driver import RefinementRun
from surehand.detector.refinement.results import refinement_verdict
from surehand.detector.refinement.sampling import sample_frames
from surehand.detector.training.evaluation import evaluate_dataset
from surehand.detector.training.labels import Label, make_labels
from surehand.detector.weights import STARTER
from surehand.geometry.boxes import Detections
from surehand.geometry.images import Image
from surehand.progress import Progress, ignore_progress
from surehand.video.io.decoding import VideoReader


@contextmanager
def timed(label: str) -> Iterator[Progress]:
    started, spent = time.perf_counter(), time.process_time()
    yield ignore_progress
    wall_s, cpu_s = time.perf_counter() - started, time.process_time() - spent
    print(f"{label}: {wall_s:.0f} s, {cpu_s:.0f} s of CPU", flush=True)


def report(weights: Path, datasets: Sequence[Path]) -> None:
    for folder in datasets:
        score = evaluate_dataset(folder, name=folder.name, weights=weights)
        print(f"  {folder.name}:", *(f"{key} {value:.3f}" for key, value in score), flush=True)


def shifted_copy(video: Path, labelled: Path, folder: Path) -> tuple[Path, Path]:
    """Red and blue swapped, under a lamp that is off centre: from 1.25 down to 0.35 as bright."""
    y, x = np.mgrid[0:1:480j, 0:1:640j]
    light = (0.35 + 0.9 * np.exp(-((x - 0.35) ** 2 + (y - 0.4) ** 2) / 0.15)).astype(np.float32)

    def shift(image: Image) -> Image:
        return (image[..., ::-1] * light[..., None]).clip(0, 255).astype(np.uint8)

    with av.open(video) as source, av.open(folder / "shifted.mp4", "w") as copy:
        stream = copy.add_stream("libx264", 30, {"preset": "ultrafast", "crf": "18"})
        for frame in source.decode(video=0):
            picture = av.VideoFrame.from_ndarray(shift(frame.to_ndarray(format="rgb24")), "rgb24")
            copy.mux(stream.encode(picture))
        copy.mux(stream.encode())
    shutil.copytree(labelled / "labels", folder / "shifted/labels")
    (folder / "shifted/labels").chmod(0o700)
    (folder / "shifted/images").mkdir()
    for path in (labelled / "images").iterdir():
        cv2.imwrite(folder / "shifted/images" / path.name, shift(cv2.imread(path)))
    return folder / "shifted.mp4", folder / "shifted"


def half_corrupted(kept: Sequence[Detections], proposed: Sequence[Detections]) -> list[Label]:
    """The boxes of every other frame are put anywhere in it."""
    rng, labels = np.random.default_rng(0), make_labels(kept, proposed)
    for index in range(0, len(labels), 2):
        size = kept[index].xyxy[:, 2:] - kept[index].xyxy[:, :2]
        corner = rng.uniform(0, 1 - size)
        wrong = Detections.of(np.hstack([corner, corner + size]))
        labels[index] = Label(wrong, unknown=wrong.xyxy[:0])
    return labels


def stock_cycle(video: Path, folder: Path, size: int) -> Path:
    """`track`, then `train` for 5 epochs, on the frames that Surehand's own loop trains on."""
    import torch
    from ultralytics import YOLO
    from ultralytics.utils import YAML

    torch.save({"model": load_detector(STARTER).network, "train_args": {}}, folder / "starter.pt")
    for part in ("images", "labels"):
        (folder / part).mkdir()
    frames, _ = sample_frames([VideoReader(video, name=video.name)], size, ignore_progress).split()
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
    parser.add_argument("--cycles", type=int)
    parser.add_argument("--stock-size", type=int, help="Also run a stock cycle at this size.")
    parser.add_argument("--shifted", action="store_true", help="Swap red and blue; uneven light.")
    parser.add_argument("--corrupt", action="store_true", help="Misplace half the pseudo-labels.")
    arguments = parser.parse_args()
    video, labelled = arguments.data / "suturing/suturing.mp4", arguments.data / "suturing/labelled"

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if arguments.shifted:
            video, labelled = shifted_copy(video, labelled, folder)
        datasets = labelled, arguments.data / "hands/egohands"
        print("starter")
        report(STARTER, datasets)
        series = RefinementRun(
            RefinementSetup([video], [video.name], folder / "work", arguments.recipe), STARTER
        )
        corruption = patch("surehand.detector.refinement.label_filters.make_labels", half_corrupted)
        with corruption if arguments.corrupt else nullcontext(), timed("whole refinement"):
            series.run(arguments.cycles, timed)
        for outcome in series.outcomes:
            print(outcome.model_dump_json())
            report(series.weights_after(outcome.number), datasets)
        print(refinement_verdict(series.outcomes), flush=True)
        if arguments.stock_size:
            with timed(f"stock ultralytics cycle at {arguments.stock_size}"):
                weights = stock_cycle(video, folder, arguments.stock_size)
            report(weights, datasets)


if __name__ == "__main__":
    main()
