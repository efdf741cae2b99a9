import json

import numpy as np
import pytest

from surehand.detector.synthetic.video import write_demo_video
from tests.support.commands import operate


def result(process):
    assert process.returncode == 0, process.stderr
    return json.loads(process.stdout)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    result(operate("glove", "simulate", folder, "--subjects", 8, "--sessions", 1, "--json"))
    return folder


@pytest.fixture(scope="module")
def jigsaws(tmp_path_factory):
    """Generated trials in JIGSAWS' layout, in which a lower score means more strokes."""
    folder = tmp_path_factory.mktemp("Suturing")
    (folder / "kinematics/AllGestures").mkdir(parents=True)
    random, rows = np.random.default_rng(0), []
    for place, (person, level) in enumerate(zip("BCDEFGHI", "NIEEINNN", strict=True)):
        for trial in (1, 2, 3):
            name, rating = f"Suturing_{person}00{trial}", 8 + 2 * place + 2 * trial
            strokes = 38 - rating
            elapsed, stroke = np.modf(np.arange(30 * strokes) / 30)
            steps = random.normal(0, 0.02, (strokes, 76))
            covered = (10 * elapsed**3 - 15 * elapsed**4 + 6 * elapsed**5)[:, None]
            values = (steps.cumsum(axis=0) - steps)[stroke.astype(int)]
            values += covered * steps[stroke.astype(int)]
            values[len(values) // 2 :, 40] = 0.05
            if name != "Suturing_H002":
                np.savetxt(folder / f"kinematics/AllGestures/{name}.txt", values, fmt="%15.8f")
            if name != "Suturing_B001":
                rows.append(f"{name}\t\t{level}\t{rating}\t2\t2\t2\t2\t2\t2\t\r\n")
    (folder / "meta_file_Suturing.txt").write_text("".join(rows) + "\r\n")
    return folder


def test_a_simulated_recording_gives_the_papers_features(lab):
    found = result(operate("glove", "features", lab / "simulated-S01-1.csv", "--json"))
    assert (len(found["features"]), found["repetitions"]) == (781, 10)
    assert found["metrics"]["duration"] == found["features"]["duration"]


def test_simulating_never_overwrites_a_real_manifest(tmp_path):
    (tmp_path / "manifest.csv").write_text("file,subject,level\nreal.csv,1,expert\n")
    assert operate("glove", "simulate", tmp_path).returncode == 2
    assert "real.csv" in (tmp_path / "manifest.csv").read_text()


def test_a_manifest_gives_accuracies_beside_duration_alone(lab):
    found = result(operate("skill", "evaluate", lab / "manifest.csv", "--json"))
    assert set(found["baseline"]) == {"accuracy", "balanced_accuracy"}
    assert (found["people"], found["optimistic"]) == (8, False)
    assert found["balanced_accuracy"] > 0.5
    assert 0 < found["p_value"] < 0.2


def test_a_jigsaws_folder_gives_spearman_pooled_and_within_person(jigsaws):
    found = result(operate("skill", "evaluate", jigsaws, "--target", "rating", "--json"))
    assert (found["people"], found["sessions"]) == (8, 22)
    assert found["spearman"] > 0.8
    assert found["spearman_within_person"] > 0.5
    assert found["baseline"]["spearman_within_person"] == pytest.approx(1)
    left_out = [warning.split()[0] for warning in found["warnings"] if "left out" in warning]
    assert left_out == ["Suturing_H002", "Suturing_B001"]


def test_the_papers_protocol_is_marked_optimistic(jigsaws):
    options = ["--recipe", "paper", "--protocol", "paper", "--level", "N", "--level", "expert"]
    found = result(operate("skill", "evaluate", jigsaws, *options, "--json"))
    assert (found["people"], found["optimistic"], found["beats_chance"]) == (6, True, False)


@pytest.fixture(scope="module")
def filmed_lab(lab):
    """The lab's first five sessions, each with a rendered clip beside its recording."""
    header, *rows = (lab / "manifest.csv").read_text().splitlines()[:6]
    for number in range(4):
        write_demo_video(
            lab / f"{number}.mp4", seed=3 * number, seconds=1.5 + number / 4, frame_rate=10
        )
    clips = [f"{number}.mp4" for number in range(4)] + [""]
    lines = [f"{row},{clip}" for row, clip in zip([header, *rows], ["video", *clips], strict=True)]
    (lab / "filmed.csv").write_text("\n".join(lines))
    return lab / "filmed.csv"


def test_a_manifest_may_give_a_video_beside_each_recording(filmed_lab):
    options = ["--input", "both", "--target", "rating", "--json"]
    found = result(operate("skill", "evaluate", filmed_lab, *options))
    assert (found["input_kind"], found["people"]) == ("both", 4)
    assert "video.path_length" in [feature["name"] for feature in found["card"]["features"]]
    assert set(found["baseline"]) >= {"spearman", "spearman_within_person"}
    assert ["needs a glove recording and a video" in each for each in found["warnings"]] == [True]


def test_the_papers_recipe_is_refused_for_video(filmed_lab):
    process = operate("skill", "evaluate", filmed_lab, "--input", "video", "--recipe", "paper")
    assert (process.returncode, process.stderr.count("\n")) == (2, 1)
    assert "gloves only" in process.stderr


def test_a_folder_of_something_else_is_refused_in_one_line(tmp_path):
    process = operate("skill", "evaluate", tmp_path)
    assert (process.returncode, process.stderr.count("\n")) == (2, 1)
    assert "meta_file" in process.stderr
