"""Time every feature at a usual size and at ten times that: python -m benchmarks"""

import secrets
import sys
import time
from enum import StrEnum
from typing import Annotated

import typer

from benchmarks.speed import detectors, glove, large_lab, roster, skill, start, video
from benchmarks.speed.bench import Bench
from benchmarks.speed.table import Table

PARTS = {
    "start": start.measure,
    "glove": glove.measure,
    "video": video.measure,
    "skill": skill.measure,
    "refinement": detectors.measure_refinement,
    "datasets": detectors.measure_datasets,
    "roster": roster.measure,
    "large-lab": large_lab.measure,
}
Part = StrEnum("Part", {name: name for name in PARTS})


def main(
    only: Annotated[list[Part] | None, typer.Option(help="Run this part. Repeat it.")] = None,
    seed: Annotated[int | None, typer.Option(help="Of the inputs. Default: a new one.")] = None,
    times: Annotated[int, typer.Option(min=1, help="How much larger the larger size is.")] = 10,
) -> None:
    """Print a Markdown table. Exit with 1 if a row failed or passed its limit."""
    seed = secrets.randbelow(10**6) if seed is None else seed
    table, started = Table(times), time.monotonic()
    try:
        for name in only or PARTS:
            with table.surviving(f"The rest of `{name}`", ""), Bench(table, seed) as bench:
                PARTS[name](bench)
            print(f"`{name}` ended at {time.monotonic() - started:.0f} s", file=sys.stderr)
    finally:
        print(table.markdown())
        print(f"\nSeed {seed}. The run took {(time.monotonic() - started) / 60:.1f} minutes.")
    raise typer.Exit(0 if table.passed else 1)


if __name__ == "__main__":
    typer.run(main)
