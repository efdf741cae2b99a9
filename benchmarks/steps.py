"""Finding steps in the VTS study, with whole people held out.

    python -m benchmarks.steps DATA [--models FOLDER]

DATA holds `vts/` and `suturing/`. Models are kept in FOLDER, and used again if they are there.
"""

import argparse
import csv
import tempfile
import time
from dataclasses import replace
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np

from surehand import glove, skill, steps

LAST = "cut"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--models", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, vts = options.models or Path(scratch), options.data / "vts"
        rows = {Path(row["file"]).name: row for row in csv.DictReader((vts / "all.csv").open())}
        attempts = steps.load_marked(vts / "all.csv").attempts
        models = fold_models(attempts, folder)
        found = {
            each.name: steps.find_steps(models[each.subject], each.movement) for each in attempts
        }
        compared = [
            (each.steps, found[each.name].steps, each.movement.duration_s) for each in attempts
        ]
        print("all.csv, by folds:", steps.score_steps(compared, last_step=LAST))
        stitches = {
            each.name: single_stitches(vts / rows[each.name]["file"], each) for each in attempts
        }
        count_stitches(attempts, stitches, rows, models)
        name_steps(attempts, found, rows)
        tell_levels(attempts, stitches, rows, models, Path(scratch))

        model, taught = trained(vts / "five.csv", folder)
        others = [each for each in attempts if each.subject not in taught]
        print(
            f"five.csv, on {len(others)} trials of others:",
            steps.evaluate_step_model(model, others),
        )

        model, _ = trained(vts / "without-P016.csv", folder, for_video=True)
        on_video(model, options.data / "suturing/suturing.mp4", vts / "steps/P016_balloon2.csv")


def fold_models(attempts: list[steps.MarkedAttempt], folder: Path) -> dict[str, steps.StepModel]:
    paths = {each.subject: folder / f"without-{each.subject}" for each in attempts}
    if not all(path.exists() for path in paths.values()):
        for person, model in steps.held_out_models(attempts).items():
            model.save(paths[person])
    return {person: steps.load_step_model(path) for person, path in paths.items()}


def trained(
    manifest: Path, folder: Path, *, for_video: bool = False
) -> tuple[steps.StepModel, set[str]]:
    attempts, path = steps.load_marked(manifest).attempts, folder / f"{manifest.stem}.model"
    if not path.exists():
        started = time.perf_counter()
        steps.train_step_model(attempts, for_video=for_video).save(path)
        print(f"Trained on {manifest.name} in {time.perf_counter() - started:.0f} s")
    return steps.load_step_model(path), {each.subject for each in attempts}


def single_stitches(file: Path, attempt: steps.MarkedAttempt) -> list[glove.Signals]:
    """The trial, cut at its marked ends."""
    whole = glove.read_recording(file, name=file.name)
    ends_s = [0, *(end for _, end in steps.stitches_of(attempt.steps, LAST))]
    return [
        joined([replace(whole, values=whole.values[start:end])])
        for start, end in pairwise(np.searchsorted(whole.time_s, ends_s))
    ]


def joined(parts: list[glove.Signals]) -> glove.Signals:
    values = np.concatenate([each.values for each in parts])
    return replace(parts[0], values=values, time_s=np.arange(len(values)) / parts[0].rate_hz)


def count_stitches(attempts: list, stitches: dict, rows: dict, models: dict) -> None:
    """Each trial's own stitches come first, and then those of the person's next trial."""
    right: dict[int, list[bool]] = {1: [], 2: [], 3: [], 5: []}
    for person, group in groupby(attempts, key=lambda each: each.subject):
        names = [each.name for each in group]
        for name, following in zip(names, [*names[1:], names[0]], strict=True):
            for count, results in right.items():
                recording = joined([*stitches[name], *stitches[following]][:count])
                movement = steps.movement_of_recording(
                    recording, left_handed=rows[name]["handedness"] == "left"
                )
                results.append(len(steps.find_steps(models[person], movement).stitches) == count)
    print(
        "Counted rightly, untold:",
        {count: round(float(np.mean(each)), 3) for count, each in right.items()},
    )


def name_steps(attempts: list, found: dict, rows: dict) -> None:
    """Everyone's figures, the experts' too, come from marks on one side and models on the other."""
    names = steps.step_names([each.steps for each in attempts])

    def named(steps_of: dict) -> list[str | None]:
        figures = {
            name: steps.step_figures(its, names, last_step=LAST) for name, its in steps_of.items()
        }
        answers = []
        for name, own in figures.items():
            material = name.split("_")[1][:-5]
            experts = [
                its
                for other, its in figures.items()
                if its and rows[other]["level"] == "expert" and material in other
            ]
            if rows[name]["level"] == "novice":
                costliest = steps.costliest_step(own, experts) if own else None
                answers.append(costliest and costliest[0])
        return answers

    truth = named({each.name: each.steps for each in attempts})
    same = np.equal(truth, named({name: each.steps for name, each in found.items()}))
    other = np.not_equal(truth, steps.BETWEEN)
    print(f"The step to practise: {same.sum()} of {len(same)} students' trials;")
    print(f"  where it is not the time between steps, {same[other].sum()} of {other.sum()}")


def tell_levels(attempts: list, stitches: dict, rows: dict, models: dict, folder: Path) -> None:
    for material in ("balloon", "tissue"):
        examples = []
        for person, group in groupby(attempts, key=lambda each: each.subject):
            lines = []
            for name in (each.name for each in group if material in each.name):
                for number, stitch in enumerate(stitches[name]):
                    glove.write_csv(stitch, folder / f"{number}-{name}")
                    facts = [rows[name][key] for key in ("level", "handedness")]
                    lines.append(",".join([f"{number}-{name}", person, *facts]))
            manifest = folder / "manifest.csv"
            manifest.write_text("\n".join(["file,subject,level,handedness", *lines]))
            examples += skill.load_study(
                manifest, target="level", step_model=models[person], stitches=1
            ).examples
        card = skill.evaluate_recipe([each for each in examples if each.level != "intermediate"])
        with_steps, by_time = (
            each.balanced_accuracy.value for each in (card.results, card.baseline)
        )
        print(
            f"Single stitches on {material}: {with_steps:.3f}, by time {by_time:.3f}. {card.method}"
        )


def on_video(model: steps.StepModel, video: Path, marks: Path) -> None:
    movement = steps.MovementReader().read(video)
    marked = [each for each in steps.read_steps(marks) if each.start_s < movement.duration_s]
    started = time.perf_counter()
    found = steps.find_steps(model, movement)
    print(f"Found in {time.perf_counter() - started:.2f} s:", found.stitches, found.confidence)
    print(
        video.name, steps.score_steps([(marked, found.steps, movement.duration_s)], last_step=LAST)
    )


if __name__ == "__main__":
    main()
