"""One run: faults in a seeded order under traffic, time to recover, and the audit."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.faults import audit
from benchmarks.faults.site import Fault, Site
from benchmarks.faults.traffic import Traffic

_WORK_IN_PROGRESS = ("doubts/*/*", "scratch/*", "refinements/*")


@dataclass(frozen=True)
class Findings:
    faults: Counter[str]
    traffic: Traffic
    complaints: list[str]


def draw_plan(site: Site, count: int, *, seed: int) -> list[Fault]:
    """Every kind equally often, shuffled in rounds."""
    chance, kinds = Random(seed), site.faults
    return [fault for _ in range(count) for fault in chance.sample(kinds, len(kinds))][:count]


def run_trial(
    site: Site,
    gloves: Sequence[Path],
    video: Path | None,
    *,
    plan: Sequence[Fault],
    seed: int,
) -> Findings:
    chance, injected, patience = Random(seed), Counter(), 900 if video else 120
    traffic = Traffic(site.lab.educator, gloves, video, seed=seed)
    with traffic.flowing():
        for number, fault in enumerate(plan):
            if video and number == len(plan) // 2:
                _let_a_cycle_finish(traffic, seconds=patience)
            # Every fault strikes a lab that is at work, and so has outlived the one before.
            _await(site.job_processes, seconds=patience)
            traffic.cue_an_upload()
            _await(partial(fault, Random(chance.random())), seconds=patience)
            injected[fault.__name__] += 1
            print(number + 1, fault.__name__, flush=True)
    with suppress(TimeoutError):  # The audit names what is left.
        _await(lambda: not traffic.unfinished_jobs(), seconds=patience)
        _await(lambda: not _leftovers(site), seconds=30)
    complaints = [*audit.complaints(site.lab, traffic), *(f"Left: {p}" for p in _leftovers(site))]
    return Findings(injected, traffic, complaints)


def _let_a_cycle_finish(traffic: Traffic, *, seconds: float) -> None:
    """Faults come faster than cycles, and some should strike a refinement that is half done."""

    def has_a_result() -> bool:
        time.sleep(2)
        traffic.unfinished_jobs()
        return traffic.read("/detectors")["total"] > 1

    _await(lambda: traffic.read("/refinements")["total"], seconds=seconds)
    with traffic.resting():
        _await(has_a_result, seconds=seconds)


def _await(check: Callable[[], object], *, seconds: float) -> None:
    """Seldom enough that asking does not take the processor from the jobs."""
    until = time.monotonic() + seconds
    while not check():
        if time.monotonic() > until:
            raise TimeoutError(f"The lab did not move on in {seconds} s.")
        time.sleep(0.4)


def _leftovers(site: Site) -> list[Path]:
    return [path for pattern in _WORK_IN_PROGRESS for path in site.lab.data_dir.glob(pattern)]
