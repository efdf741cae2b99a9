"""python -m benchmarks.faults, as root, since it mounts a small disk of its own to fill."""

import signal
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.faults.site import running_site
from benchmarks.faults.trial import Findings, draw_plan, run_trial
from surehand.detector.synthetic.video import write_demo_video
from surehand.glove.simulation import simulate_lab, write_csv


def main(
    sqlite: Annotated[int, typer.Option(help="Faults on one computer.")] = 40,
    postgres: Annotated[int, typer.Option(help="Faults with Postgres and Redis.")] = 60,
    seed: int = 0,
    videos: Annotated[bool, typer.Option(help="Also track videos and refine.")] = True,
    logs: Annotated[Path | None, typer.Option(help="A folder to keep the labs' logs in.")] = None,
) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the disk is unmounted.
    clean = True
    with tempfile.TemporaryDirectory() as folder:
        gloves, video = _write_inputs(Path(folder), seed)
        for name, faults in {"sqlite": sqlite, "postgres": postgres}.items():
            if not faults:
                continue
            started = time.monotonic()
            with running_site(on_postgres=name == "postgres") as site:
                plan = draw_plan(site, faults, seed=seed)
                try:
                    findings = run_trial(
                        site, gloves, video if videos else None, plan=plan, seed=seed
                    )
                finally:
                    if logs:
                        (logs / f"{name}.log").write_text(site.lab.log.read_text())
                print(f"\n{name}, seed {seed}, {time.monotonic() - started:.0f} s")
                _report(findings, site.lab.log.read_text())
            clean &= not findings.complaints
    raise typer.Exit(0 if clean else 1)


def _write_inputs(folder: Path, seed: int) -> tuple[list[Path], Path]:
    for session in simulate_lab(subjects=6, sessions=1, seed=seed):
        write_csv(session.recording, folder / f"{session.subject}.csv")
    write_demo_video(folder / "hands.mp4", seed=1, seconds=6)
    return sorted(folder.glob("*.csv")), folder / "hands.mp4"


def _report(findings: Findings, log: str) -> None:
    traffic = findings.traffic
    print("Faults:", dict(findings.faults))
    print("Uploads acknowledged:", dict(Counter(each.kind for each in traffic.receipts)))
    print("Refinements of two cycles:", traffic.read("/refinements")["total"])
    print("Replies:", dict(traffic.replies))
    print("Jobs that gave up and were retried:", traffic.retries)
    print("Orphaned files swept:", log.count("whose writer did not finish"))
    print(*findings.complaints or ["Nothing is lost, doubled or stuck."], sep="\n", flush=True)


if __name__ == "__main__":
    typer.run(main)
