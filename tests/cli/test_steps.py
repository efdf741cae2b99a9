import json
import subprocess
import sys

import pytest

from surehand.glove import write_csv
from surehand.skill import load_study
from surehand.steps import load_step_model, read_steps, write_steps
from tests.steps.stitching import by_a_left_hander, stitching
from tests.support.commands import operate


def result(*arguments):
    done = operate(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def manifest(folder, name, seeds):
    """Odd seeds are slow novices."""
    rows = ["file,steps,subject,level"]
    for seed in seeds:
        recording, steps = stitching(seed, slow=1.5 if seed % 2 else 1)
        write_csv(recording, folder / f"{seed}.csv")
        with (folder / f"{seed}-steps.csv").open("w") as file:
            write_steps(steps, file)
        rows.append(f"{seed}.csv,{seed}-steps.csv,P{seed},{'novice' if seed % 2 else 'expert'}")
    (folder / name).write_text("\n".join(rows))
    return folder / name


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("steps")
    trained = result(
        "steps",
        "train",
        manifest(folder, "taught.csv", range(4)),
        "--out",
        folder / "model",
        "--batches",
        40,
    )
    assert (trained["steps"], trained["people"]) == (["pass", "tie", "lay", "cut"], 4)
    return folder / "model"


def test_a_model_is_scored_on_other_people(model, tmp_path):
    scores = result(
        "steps", "evaluate", manifest(tmp_path, "others.csv", [10, 11]), "--model", model
    )
    assert min(scores[key] for key in ("accuracy", "f1_10", "f1_50", "ends")) > 0.85


def test_a_left_handers_three_stitches_are_counted_without_torch(model, tmp_path):
    recording, steps = stitching(20, stitches=3)
    write_csv(by_a_left_hander(recording), file := tmp_path / "left.csv")
    command = (
        "import sys; from app.cli.main import cli; cli(standalone_mode=False); "
        "assert 'torch' not in sys.modules"
    )
    options = ["--model", model, "--left-handed", "--out", tmp_path / "found.csv", "--json"]
    found = json.loads(
        subprocess.check_output([sys.executable, "-c", command, "steps", "find", file, *options])
    )
    ends_s = [each.end_s for each in steps if each.step == "cut"]
    assert [end_s for _, end_s in found["stitches"]] == pytest.approx(ends_s, abs=1)
    assert [each["step"] for each in found["steps"]] == [each.step for each in steps]
    assert [each.model_dump() for each in read_steps(tmp_path / "found.csv")] == found["steps"]
    assert len(result("steps", "find", file, *options[:3], "--stitches", 2)["stitches"]) == 2


def test_a_skill_model_is_given_each_steps_figures(model, tmp_path):
    study = manifest(tmp_path, "study.csv", range(30, 36))
    expert, novice, *_ = load_study(
        study, target="level", step_model=load_step_model(model)
    ).examples
    for feature in ("step.pass.time", "step.tie.time", "step.between steps.time"):
        assert expert.summary.default_features[feature] > novice.summary.default_features[feature]
    done = operate("skill", "evaluate", study, "--steps", model, "--stitches", 200)
    assert "30.csv: 200 stitches do not fit" in done.stderr


def test_wrong_files_are_refused_with_the_cause_and_nothing_is_overwritten(model, tmp_path):
    listed = manifest(tmp_path, "listed.csv", [0])

    def refusal(*arguments):
        done = operate("steps", *arguments)
        assert done.returncode == 2
        return done.stderr

    assert "is not a step model" in refusal("find", tmp_path / "0.csv", "--model", listed)
    assert "also an input" in refusal("train", listed, "--out", tmp_path / "0-steps.csv")
    assert "at least two" in refusal("evaluate", listed)
    assert "do not fit" in refusal("find", tmp_path / "0.csv", "--model", model, "--stitches", 200)
    (tmp_path / "0-steps.csv").write_text("start_s,end_s,step\n3000,7000,pass\n")
    assert "in seconds" in refusal("evaluate", listed, "--model", model)
