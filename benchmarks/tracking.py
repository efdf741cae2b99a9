"""Frames a second through decoding, detection and tracking, beside ultralytics' `track`.

    python benchmarks/tracking.py DATA_FOLDER

Both use the starter at its own input size. Loading and conversion are left out for both.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from surehand.detector.inference import Predictor
from surehand.detector.network import load_detector
from surehand.detector.weights import STARTER
from surehand.video.decoding import Video
from surehand.video.following import follow_hands


def measure(label: str, run: Callable[[], int]) -> None:
    started, spent = time.perf_counter(), time.process_time()
    frames = run()
    rate = frames / (time.perf_counter() - started)
    cpu_ms = 1000 * (time.process_time() - spent) / frames
    print(f"{label:<52} {rate:6.1f} frames/s {cpu_ms:6.1f} ms of CPU a frame", flush=True)


def ultralytics_track(
    checkpoint: Path, video: Path, tracker: Path, threads: int
) -> Callable[[], int]:
    import numpy as np
    import torch
    from ultralytics import YOLO

    model = YOLO(checkpoint, task="detect")
    options = {"imgsz": (256, 320), "verbose": False, "device": "cpu"}
    model.predict(np.zeros((480, 640, 3), np.uint8), **options)
    # ultralytics sets its own number of threads each time that it prepares a model.
    model.add_callback("on_predict_batch_start", lambda _: torch.set_num_threads(threads))

    def run() -> int:
        return sum(1 for _ in model.track(video, stream=True, tracker=str(tracker), **options))

    return run


def main() -> None:
    import torch
    from ultralytics import YOLO
    from ultralytics.utils import ROOT, YAML

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    video = parser.parse_args().data / "suturing/suturing.mp4"

    predictor = Predictor.load(STARTER)
    follow = partial(follow_hands, Video(video, name=video.name), predictor)
    measure("Surehand", lambda: len(follow().left_then_right.time_s))

    with tempfile.TemporaryDirectory() as folder:
        checkpoint = Path(folder, "starter.pt")
        torch.save({"model": load_detector(STARTER).network, "train_args": {}}, checkpoint)
        exported = Path(YOLO(checkpoint).export(format="openvino", imgsz=(256, 320)))
        stock, still = ROOT / "cfg/trackers/botsort.yaml", Path(folder, "still.yaml")
        YAML.save(still, YAML.load(stock) | {"gmc_method": "none"})
        for label, model, tracker, threads in [
            ("torch, 1 thread", checkpoint, stock, 1),
            ("torch, 2 threads", checkpoint, stock, 2),
            ("OpenVINO", exported, stock, 1),
            ("OpenVINO, no motion compensation", exported, still, 1),
        ]:
            measure(f"ultralytics, {label}", ultralytics_track(model, video, tracker, threads))


if __name__ == "__main__":
    main()
