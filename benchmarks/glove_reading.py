"""Reading glove files and finding repetitions, each beside a plain alternative.

python benchmarks/glove_reading.py DATA

DATA holds `glove-files/` with `expected.json`, `ninapro/` with `repetitions.json`,
`awkward/sensors/` and `vts/`.
"""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from surehand.arrays import runs
from surehand.errors import InputError
from surehand.glove.analysis.activity import measure_activity
from surehand.glove.analysis.attempts import MarkedRecording, measure_attempt
from surehand.glove.analysis.quality import check_quality
from surehand.glove.analysis.repetitions import find_repetitions
from surehand.glove.channels import Finger, Place, Side
from surehand.glove.io.device import Device, SensorSetting
from surehand.glove.io.reading import preview_reading, read_recording
from surehand.glove.io.sensor_questions import set_sensors
from surehand.glove.recording import Signals, Take
from surehand.glove.simulation import simulate_lab
from surehand.motion.attempts import Span

Change = Callable[[Take, np.random.Generator], Take]
SHOWN = ("duration", "movements", "path_length", "wrist_turning")
SIDES: tuple[Side, ...] = ("left", "right")
WORN: tuple[Finger | Place, ...] = ("index", "thumb", "wrist")
LEAST_OVERLAP = 0.5
"""Intersection over union at which a found repetition matches a true one."""


def file_outcomes(folder: Path) -> Iterator[tuple[bool, str]]:
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        try:
            preview = preview_reading(folder / name, name=name)
        except InputError:
            right, outcome = expected["rows"] is None, "refused"
        else:
            rate_hz = preview.rate_hz and round(preview.rate_hz, 1)
            found = (preview.rows, len(preview.device.channels), rate_hz)
            right = found == (expected["rows"], expected["channels"], expected["mean_rate_hz"])
            right &= expected["channel_columns"] in (None, preview.device.positions("channel"))
            outcome = "{} rows, {} channels, rate {}".format(*found)
        yield right, f"{name:28} {outcome}"


def check_files(folder: Path) -> None:
    for right, outcome in file_outcomes(folder):
        print(f"{'right' if right else 'WRONG'}  {outcome}")


def measured(path: Path, device: Device | None = None) -> str:
    try:
        recording = read_recording(path, name=path.name, device=device)
    except InputError as error:
        return f"refused: {error}"
    marked = MarkedRecording(recording, find_repetitions(recording))
    summary = measure_attempt([marked], left_handed=False).summary
    figures = [
        f"{metric.key} {metric.value:.4g} {metric.unit}".strip()
        for metric in summary.metrics
        if metric.key in SHOWN and metric.value is not None
    ]
    shape = f"{len(recording.channels)} channels at {recording.rate_hz:.4g} Hz"
    spans = f"{len(summary.repetition_durations_s)} span(s)"
    return ", ".join([shape, spans, *figures, *filter(None, [summary.unscorable])])


def check_trackers(data: Path) -> None:
    for path in sorted((data / "awkward" / "sensors").iterdir()):
        print(f"{path.name:22} {measured(path)}")
    export = data / "vts" / "tracker-export.csv"
    device = preview_reading(export, name=export.name, rate_hz=30).device
    print(f"{export.name:22} {measured(export, device)}")
    answer = [
        SensorSetting(name=f"Sensor #{number}", side=side, place=place, unit="m")
        for number, (side, place) in enumerate(product(SIDES, WORN), start=1)
    ]
    print(f"{'  after the answer':22} {measured(export, set_sensors(device, answer))}")

    trials = [read_recording(path, name=path.name) for path in data.glob("vts/sensors/*.csv")]
    jumping = sum(any("jump" in warning for warning in each.warnings) for each in trials)
    blocked = sum(any(f.blocks_score for f in check_quality(each)) for each in trials)
    print(f"Of {len(trials)} trials, {jumping} have jumps and {blocked} a finding that blocks")


def cpu_ms(work: Callable[[], object]) -> float:
    def once() -> float:
        start = time.process_time()
        work()
        return time.process_time() - start

    return 1000 * float(np.median([once() for _ in range(9)]))


def time_steps(path: Path) -> None:
    recording = read_recording(path, name=path.name)
    steps: dict[str, Callable[[], object]] = {
        "read_recording": partial(read_recording, path, name=path.name),
        "numpy.loadtxt, told the layout": partial(np.loadtxt, path, delimiter=",", skiprows=1),
        "numpy.genfromtxt, told the layout": partial(
            np.genfromtxt, path, delimiter=",", names=True
        ),
        "find_repetitions": partial(find_repetitions, recording),
        "check_quality": partial(check_quality, recording),
    }
    for label, work in steps.items():
        print(f"{label:36} {cpu_ms(work):6.1f} ms")


def by_speed_alone(recording: Signals) -> list[Span]:
    """The usual alternative: movement above a speed, with pauses under a second bridged."""
    activity = measure_activity(recording)
    time_s, moving = activity.time_s, activity.speed > 0.15 * np.quantile(activity.speed, 0.99)
    for first, after in runs(~moving)[1:-1]:
        moving[first:after] = time_s[after - 1] - time_s[first] < 1
    spans = [(time_s[first], time_s[after - 1]) for first, after in runs(moving)]
    return [(start, end) for start, end in spans if end - start > 0.5]


def overlap(a: Span, b: Span) -> float:
    return (min(a[1], b[1]) - max(a[0], b[0])) / (max(a[1], b[1]) - min(a[0], b[0]))


def score(takes: Iterable[Take], find: Callable[[Signals], Sequence[Span]]) -> str:
    matched = false = total = 0
    for take in takes:
        found = find(take.recording)
        hits = sum(any(overlap(a, b) > LEAST_OVERLAP for b in found) for a in take.repetitions)
        matched, false = matched + hits, false + len(found) - hits
        total += len(take.repetitions)
    return f"{matched:3}/{total} found, {false:3} false"


def pause_at(take: Take, times_s: Iterable[float], lengths_s: Iterable[float]) -> Take:
    recording = take.recording
    copies = np.ones(len(recording.time_s), dtype=int)
    for at_s, length_s in zip(times_s, lengths_s, strict=False):
        copies[np.searchsorted(recording.time_s, at_s)] += int(length_s * recording.rate_hz)
    values = np.repeat(recording.values, copies, axis=0)
    moved = np.interp(take.repetitions, recording.time_s, np.cumsum(copies) / recording.rate_hz)
    time_s = np.arange(len(values)) / recording.rate_hz
    return Take(replace(recording, time_s=time_s, values=values), tuple(map(tuple, moved)))


def with_random_rests(take: Take, random: np.random.Generator) -> Take:
    middles = np.ravel(take.repetitions)[1:-1].reshape(-1, 2).mean(axis=1)
    return pause_at(take, middles, random.uniform(0, 20, len(middles)))


def with_random_holds(take: Take, random: np.random.Generator) -> Take:
    middles = np.mean(take.repetitions, axis=1)
    return pause_at(take, middles, random.uniform(0, 6, len(middles)))


def with_drift_and_noise(take: Take, random: np.random.Generator) -> Take:
    time_s, values = take.recording.time_s, take.recording.values
    drift = np.outer(time_s / time_s[-1], random.normal(0, 0.5, values.shape[1]))
    drift *= [channel.kind == "bend" for channel in take.recording.channels]
    change = (drift + random.normal(0, 0.02, values.shape)) * np.ptp(values, axis=0)
    return replace(take, recording=replace(take.recording, values=values + change))


def at_10_hz(take: Take, _: np.random.Generator) -> Take:
    old = take.recording
    rows = slice(None, None, round(old.rate_hz / 10))
    new = replace(old, time_s=old.time_s[rows], values=old.values[rows], rate_hz=10)
    return replace(take, recording=new)


def only(columns: slice) -> Change:
    def change(take: Take, _: np.random.Generator) -> Take:
        old = take.recording
        new = replace(old, values=old.values[:, columns], channels=old.channels[columns])
        return replace(take, recording=new)

    return change


def cut_short(take: Take, _: np.random.Generator) -> Take:
    old, (start_s, end_s) = take.recording, take.repetitions[-1]
    rows = old.time_s < (start_s + end_s) / 2
    new = replace(old, time_s=old.time_s[rows], values=old.values[rows])
    return Take(new, (*take.repetitions[:-1], (start_s, new.time_s[-1])))


def alone(take: Take, _: np.random.Generator) -> Take:
    old, (start_s, end_s) = take.recording, take.repetitions[3]
    rows = (old.time_s > start_s - 1.5) & (old.time_s < end_s + 1.5)
    first_s = old.time_s[rows][0]
    new = replace(old, time_s=old.time_s[rows] - first_s, values=old.values[rows])
    return Take(new, ((start_s - first_s, end_s - first_s),))


def compare(title: str, takes: list[Take], extra: dict[str, Change]) -> None:
    changes: dict[str, Change] = {
        "as recorded": lambda take, _: take,
        "rests of 0 to 20 s inserted": with_random_rests,
        "holds of 0 to 6 s inserted": with_random_holds,
        "drift and noise added": with_drift_and_noise,
        "at 10 Hz": at_10_hz,
        "cut in the last repetition": cut_short,
        "one repetition a file": alone,
    }
    print(f"\n{title:32} {'find_repetitions':27} speed threshold")
    for label, change in (changes | extra).items():
        random = np.random.default_rng(0)
        changed = [change(take, random) for take in takes]
        print(f"{label:32} {score(changed, find_repetitions):27} {score(changed, by_speed_alone)}")


def main(data: Path) -> None:
    check_files(data / "glove-files")
    print()
    check_trackers(data)
    print()
    time_steps(data / "ninapro" / "movement-01.csv")
    truth = json.loads((data / "ninapro" / "repetitions.json").read_text())
    real = [
        Take(read_recording(data / "ninapro" / name, name=name), tuple(map(tuple, spans)))
        for name, spans in truth.items()
    ]
    compare("NinaPro", real, {"every third sensor": only(slice(None, None, 3))})
    lab = simulate_lab(subjects=18, sessions=1, seed=0)
    compare(
        "Simulated suturing",
        [Take(session.recording, session.repetitions) for session in lab],
        {"wrist sensors only": only(slice(14, 20)), "gyroscope only": only(slice(17, 20))},
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
