"""The main job on real surgeons' recordings, through the server, with nothing set but the task.

python -m benchmarks.real_suturing MANIFEST

The manifest has the columns file, steps, subject, level and handedness. A steps file has rows of
start_s, end_s and step, and a stitch ends with the step "cut".
"""

import csv
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from tests.support.lab import Client, Lab

Json = dict[str, Any]


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def labelled_stitches(steps: Path) -> list[dict[str, float]]:
    stitches, start_s = [], None
    *rows, last = rows_of(steps)
    for row in (*rows, last):
        start_s = float(row["start_s"]) if start_s is None else start_s
        if row["step"] == "cut" or row is last:
            stitches.append({"start_s": start_s, "end_s": float(row["end_s"])})
            start_s = None
    return stitches


def enter(api: Client, manifest: Path) -> tuple[Json, list[tuple[dict[str, str], Json]]]:
    """The ready-made suture task, and a session for each row."""
    task = api.ok("POST", "/tasks", api.read("/tasks/ready-made")["items"][0])
    subjects: dict[str, Json] = {}
    trials = []
    for row in rows_of(manifest):
        if row["subject"] not in subjects:
            facts = {"level": row["level"], "handedness": row["handedness"]}
            subjects[row["subject"]] = api.add_subject(
                code=row["subject"], consent_training=True, **facts
            )
        trials.append((row, api.add_session(subjects[row["subject"]], task)))
        api.upload(trials[-1][1], "recordings", manifest.parent / row["file"])
    return task, trials


def level_of(report: Json) -> str | None:
    return (report["skill"]["score"] or {}).get("level")


def mark(api: Client, report: Json, stitches: list[dict[str, float]]) -> None:
    [recording] = report["recordings"]
    analysis = api.read(f"/recordings/{recording['id']}")["analysis"]
    last_s = analysis["reading"]["duration_s"]
    spans = [each | {"end_s": min(each["end_s"], last_s)} for each in stitches]
    form = {"analysis_id": analysis["id"], "repetitions": spans}
    api.ok("PUT", f"/recordings/{recording['id']}/repetitions", form)


def run(api: Client, manifest: Path) -> None:
    task, trials = enter(api, manifest)
    model = api.ok("POST", "/skill-models", {"task_id": task["id"]})
    api.wait_for_jobs(900)
    model = api.read(f"/skill-models/{model['id']}")
    reports = [api.report(session) for _, session in trials]
    labels = [labelled_stitches(manifest.parent / row["steps"]) for row, _ in trials]
    whole_s = np.array([report["glove"]["attempt"]["whole_s"] for report in reports])
    errors = whole_s / [each[-1]["end_s"] - each[0]["start_s"] for each in labels] - 1

    print(f"Whole time against the labelled span: median {np.median(np.abs(errors)):.1%},", end=" ")
    print(f"from {errors.min():+.1%} to {errors.max():+.1%}")
    print(f"Within 20%: {np.sum(np.abs(errors) <= 0.2)} of {len(errors)}")
    print(f"Slowest: {Path(trials[whole_s.argmax()][0]['file']).stem}, {whole_s.max():.0f} s")
    print(f"Incomplete: {sum(bool(each['glove']['attempt']['incomplete']) for each in reports)}")
    print(f"Scored: {sum(level_of(each) is not None for each in reports)}")
    card = model["card"]
    accuracy, by_time = (card[key]["balanced_accuracy"]["value"] for key in ("results", "baseline"))
    print(f"Model active: {model['active']}. {card['method']}")
    print(f"Balanced accuracy {accuracy:.3f}, and {by_time:.3f} by time alone")

    students = [n for n, (row, _) in enumerate(trials) if row["level"] == "novice"]
    for title, count in (("the first stitch", 1), ("every stitch", None)):
        for n in students:
            mark(api, reports[n], labels[n][:count])
        after = [(level_of(reports[n]), level_of(api.report(trials[n][1]))) for n in students]
        risen = sum(now == "expert" != before for before, now in after)
        unscored = sum(now is None for _, now in after)
        print(f"Marking {title} of {len(after)} students' trials:", end=" ")
        print(f"{risen} became experts, {unscored} lost their score")


def main(manifest: Path) -> None:
    with TemporaryDirectory() as folder:
        lab = Lab(Path(folder))
        try:
            run(lab.admin, manifest)
        finally:
            lab.stop()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
