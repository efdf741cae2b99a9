"""One run: faults in a seeded order under traffic, time to recover, and the audit."""

import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

from benchmarks.faults import audit
from benchmarks.faults.site import Fault, Site
from benchmarks.faults.traffic import Traffic
from tests.services import wait_until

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
    chance, injected = Random(seed), Counter()
    traffic = Traffic(site.lab.educator, gloves, video, seed=seed)
    with traffic.flowing():
        for number, fault in enumerate(plan):
            if video and number == len(plan) // 2:
                _let_a_cycle_finish(traffic)
            # Every fault strikes a lab that is at work, and so has outlived the one before.
            wait_until(lambda: _at_work(traffic), seconds=300)
            own_chance = Random(chance.random())
            time.sleep(own_chance.uniform(0, 0.5))
            wait_until(lambda fault=fault, own_chance=own_chance: fault(own_chance))
            injected[fault.__name__] += 1
            print(number + 1, fault.__name__, flush=True)
    with suppress(AssertionError):  # The audit names what is left.
        wait_until(lambda: not _at_work(traffic, "queued"), seconds=900 if video else 60)
        wait_until(lambda: not _leftovers(site), seconds=30)
    complaints = [*audit.complaints(site.lab, traffic), *(f"Left: {p}" for p in _leftovers(site))]
    return Findings(injected, traffic, complaints)


def _at_work(traffic: Traffic, *also: str) -> bool:
    time.sleep(0.1)
    traffic.retry_failed_jobs()
    return bool(traffic.jobs("running", "failed", *also))


def _let_a_cycle_finish(traffic: Traffic) -> None:
    """Faults come faster than cycles, and some should strike a refinement that is half done."""

    def has_a_result() -> bool:
        time.sleep(1)
        traffic.retry_failed_jobs()
        return traffic.read("/detectors")["total"] > 1

    wait_until(has_a_result, seconds=900)


def _leftovers(site: Site) -> list[Path]:
    return [path for pattern in _WORK_IN_PROGRESS for path in site.lab.data_dir.glob(pattern)]
