"""RoHan's Tables 1, 2 and 4, made by the command line from random weights.

Usage: python benchmarks/pretraining.py DATA WORK [PICTURES [SIZE]]

DATA holds hands/egohands, hands/bare, hands/gloves, hands/backgrounds and suturing.
Datasets and weights are left in WORK, and those that are there already are used again.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

EVERYTHING = ["egohands", "egohands-gloved", "bare", "gloves", "synthetic"]
TRAINED_ON = {
    "egohands": ["egohands"],
    "egohands+artificial": ["egohands", "egohands-gloved"],
    "bare": ["bare"],
    "synthetic": ["synthetic"],
    "all": EVERYTHING,
}


def detector(*arguments: str) -> None:
    if "--out" in arguments and Path(arguments[arguments.index("--out") + 1]).exists():
        return
    print("\n$ surehand detector", *arguments, flush=True)
    start, before = time.perf_counter(), sum(os.times()[2:4])
    subprocess.run([sys.executable, "-m", "app.cli", "detector", *arguments], check=True)
    wall, cpu = time.perf_counter() - start, sum(os.times()[2:4]) - before
    print(f"({wall:.0f} s, {cpu:.0f} s of CPU)", flush=True)


def main(data: str, work: str, pictures: str = "20000", size: str = "128") -> None:
    sources = {name: f"hands/{name}" for name in ("egohands", "bare", "gloves", "backgrounds")}
    sources |= {"suturing": "suturing/labelled", "suturing.mp4": "suturing/suturing.mp4"}
    Path(work).mkdir(exist_ok=True)
    for name, source in sources.items():
        if not Path(work, name).exists():
            Path(work, name).symlink_to(Path(data, source).resolve())
    os.chdir(work)

    detector("gloves", "egohands", "--out", "egohands-gloved", "--format", "coco")
    drawing = ["--count", "1000", "--backgrounds", "backgrounds", "--format", "coco"]
    detector("synthesise", "--out", "synthetic", *drawing)
    schedule = ["--from-nothing", "--size", size, "--pictures", pictures, "--json"]
    for name, datasets in TRAINED_ON.items():
        detector("pretrain", *datasets, "--out", f"{name}.w", "--augmentation", "plain", *schedule)
    as_the_starter = ["egohands:3", "gloves", "bare:0.4", "backgrounds:1.5"]
    detector("pretrain", *as_the_starter, "--out", "full.w", *schedule)

    single = ["egohands", "bare", "synthetic"]
    detector("compare", *(f"{name}.w" for name in single), *(f"--held-out={n}" for n in single))
    weights = [f"{name}.w" for name in (*TRAINED_ON, "full")]
    detector("compare", *weights, "--held-out=gloves", "--on=suturing")

    detector("refine", "suturing.mp4", "--weights", "all.w", "--out", "all-refined.w", "--json")
    detector("compare", "starter", "all.w", "all-refined.w", "--on=suturing")


if __name__ == "__main__":
    main(*sys.argv[1:])
