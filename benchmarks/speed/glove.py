"""One glove recording, from its file to its report."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.speed.bench import API, COMMAND, Bench, wait_for_text
from surehand.glove.simulation import RATE_HZ, simulate_lab, write_csv
from tests.browser.actions import click


def measure(bench: Bench) -> None:
    api = bench.api
    for minutes in bench.sizes(2, "minutes", warm_up=True):
        file = _write_recording(bench, minutes)
        session = api.add_session()
        with bench.timing("Glove upload to report", API):
            recording = api.upload(session, "recordings", file)
            assert api.report(session)["glove"]["metrics"]
        upload_in_page(bench, "Glove upload to report", file, until="Time per repetition")
        with bench.timing("Glove signals to plot", API):
            api.read(f"/recordings/{recording['id']}/signals")
        for command in ("inspect", "features"):
            with bench.timing(f"`glove {command}`", COMMAND):
                bench.run("glove", command, file)


def upload_in_page(bench: Bench, feature: str, file: Path, *, until: str) -> None:
    with bench.timing_page(feature, f"/sessions/{bench.api.add_session()['id']}") as page:
        click(page, "Add files")
        page.get_by_label("Glove files and videos").set_input_files(file)
        click(page, "Upload")
        wait_for_text(page, until)
    bench.finish_jobs()


def _write_recording(bench: Bench, minutes: int) -> Path:
    """One simulated session, over and over."""
    once = next(simulate_lab(subjects=1, sessions=1, seed=bench.seed)).recording
    rows = np.arange(round(60 * minutes * RATE_HZ))
    values = once.values[rows % len(once.values)]
    write_csv(replace(once, time_s=rows / RATE_HZ, values=values), path := bench.new_path(".csv"))
    return path
