"""`surehand glove simulate`: a simulated lab's files, to try the other commands on."""

import csv
from pathlib import Path
from typing import Annotated

import typer

from app.cli.output import JsonFlag, progress_bar, show
from surehand.errors import InputError

commands = typer.Typer(no_args_is_help=True)


@commands.command()
def simulate(
    folder: Annotated[Path, typer.Argument(help="Where the recordings and manifest.csv go.")],
    subjects: Annotated[int, typer.Option(min=1, max=1000, help="Half of them experts.")] = 18,
    sessions: Annotated[int, typer.Option(min=1, max=100, help="For each subject.")] = 2,
    seed: Annotated[int, typer.Option(min=0, help="One seed always gives one lab.")] = 0,
    as_json: JsonFlag = False,
) -> None:
    """Write simulated recordings of the paper's glove, and their manifest."""
    from surehand.glove import simulate_lab, write_csv

    manifest = folder / "manifest.csv"
    header = ["file", "subject", "level", "rating", "handedness"]
    if manifest.exists() and b"\nsimulated-" not in manifest.read_bytes():
        raise InputError(f"{folder} already holds a study's manifest.csv. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    lab = simulate_lab(subjects=subjects, sessions=sessions, seed=seed)
    with progress_bar("Simulating") as progress, manifest.open("w", newline="") as file:
        rows = csv.writer(file, lineterminator="\n")
        rows.writerow(header)
        for done, session in enumerate(lab, start=1):
            name = f"simulated-{session.subject}-{session.number}.csv"
            write_csv(session.recording, folder / name)
            hand = "left" if session.left_handed else "right"
            rows.writerow([name, session.subject, session.level, f"{session.rating:g}", hand])
            progress(done / (subjects * sessions))
    result = {"manifest": str(manifest), "recordings": subjects * sessions, "simulated": True}
    show(result, as_json=as_json)
