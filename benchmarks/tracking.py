"""Frames a second through decoding, detection and tracking, beside the alternatives.

    python -m benchmarks.tracking DATA_FOLDER [--mediapipe PYTHON] [--frames-1080p N]

All but MediaPipe use the starter at its own input size. Loading and conversion are left out.
PYTHON is the interpreter of an environment with mediapipe==0.10.21, which needs an older NumPy.
"""

import argparse
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.video_copies import write_copy, write_loop
from surehand.detector.data.reading import read_dataset
from surehand.detector.inference.loading import load_predictor
from surehand.detector.inference.predictor import Predictor, canvas_shape
from surehand.detector.network import load_detector
from surehand.detector.training.evaluation import evaluate
from surehand.detector.weights import STARTER
from surehand.geometry.images import fit
from surehand.tracking.metrics import measure_tracked
from surehand.tracking.tracker import track_hands
from surehand.video.io.decoding import VideoReader

Timing = tuple[int, float, float]
"""Frames, seconds, and seconds of CPU time."""


def timed(run: Callable[[], int]) -> Timing:
    started, spent = time.perf_counter(), time.process_time()
    return run(), time.perf_counter() - started, time.process_time() - spent


def surehand(video: VideoReader, predictor: Predictor) -> Timing:
    return timed(
        lambda: measure_tracked(track_hands(video, predictor), name=video.name).analysis.frames
    )


def decoding(video: VideoReader) -> Timing:
    return timed(lambda: sum(1 for _ in video.images(320)))


def ultralytics(video: VideoReader, folder: Path, *, openvino: bool, still: bool = False) -> Timing:
    import numpy as np
    import torch
    from ultralytics import YOLO
    from ultralytics.utils import ROOT, YAML

    shape = canvas_shape(*fit(video.info.width, video.info.height, 320)[::-1], [32])
    weights, tracker = folder / "starter.pt", folder / "tracker.yaml"
    torch.save({"model": load_detector(STARTER).network, "train_args": {}}, weights)
    stock = YAML.load(ROOT / "cfg/trackers/botsort.yaml")
    YAML.save(tracker, stock | {"gmc_method": "none"} if still else stock)
    if openvino:
        weights = Path(YOLO(weights).export(format="openvino", imgsz=shape))
    model, options = YOLO(weights, task="detect"), {"imgsz": shape, "verbose": False}
    model.predict(np.zeros((video.info.height, video.info.width, 3), np.uint8), **options)
    # ultralytics would give torch one thread of two cores, which is slower.
    model.add_callback("on_predict_batch_start", lambda _: torch.set_num_threads(2 - openvino))
    results = partial(model.track, video.path, stream=True, tracker=str(tracker), **options)
    return timed(lambda: sum(1 for _ in results()))


def mediapipe(video: VideoReader, python: Path) -> Timing:
    script = Path(__file__).with_name("mediapipe_hands.py")
    done = subprocess.run([python, "-I", script, video.path], capture_output=True, check=True)
    frames, seconds, cpu_seconds = done.stdout.split()
    return int(frames), float(seconds), float(cpu_seconds)


def print_accuracy(labelled: Path, predictor: Predictor) -> None:
    from unittest.mock import patch

    examples = read_dataset(labelled, name=labelled.name)
    images, truth = [each.image() for each in examples], [each.hands for each in examples]
    with patch("surehand.detector.hardware._has_bfloat16", return_value=False):
        exact = evaluate(Predictor.of(load_detector(STARTER)), images, truth)
    print(f"mAP50 {evaluate(predictor, images, truth).map50:.3f}; torch in fp32 {exact.map50:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--mediapipe", type=Path)
    parser.add_argument("--frames-1080p", type=int, default=900)
    arguments = parser.parse_args()
    source, predictor = arguments.data / "suturing/suturing.mp4", load_predictor(STARTER)
    print_accuracy(arguments.data / "suturing/labelled", predictor)

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        start = write_loop(source, folder / "start.mp4", seconds=arguments.frames_1080p / 30)
        large = write_copy(start, folder / "1080p.mp4", "scale=1920:1080", "setsar=1")
        runs = {
            "Surehand": partial(surehand, predictor=predictor),
            "Decoding and scaling alone": decoding,
            "ultralytics, torch": partial(ultralytics, folder=folder, openvino=False),
            "ultralytics, OpenVINO": partial(ultralytics, folder=folder, openvino=True),
            "The same, no motion compensation": partial(
                ultralytics, folder=folder, openvino=True, still=True
            ),
        }
        if arguments.mediapipe:
            runs["MediaPipe Hands"] = partial(mediapipe, python=arguments.mediapipe)
        for path in (source, large):
            print(f"\n{path.name:<34} frames/s   ms of CPU   Surehand's ratio")
            ours = None
            for label, run in runs.items():
                frames, seconds, cpu_seconds = run(VideoReader(path, name=path.name))
                rate, cpu_ms = frames / seconds, 1000 * cpu_seconds / frames
                ours = ours or rate
                print(f"{label:<34} {rate:8.1f} {cpu_ms:11.1f} {ours / rate:18.2f}", flush=True)


if __name__ == "__main__":
    main()
