import json

import pytest

from tests.support.commands import operate


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drawn")
    done = operate("detector", "synthesise", "--out", folder, "--count", 5, "--format", "coco")
    assert done.returncode == 0, done.stderr
    return folder


def test_a_gloved_copy_keeps_every_box_and_the_split(drawn, tmp_path):
    done = operate("detector", "gloves", drawn, "--out", tmp_path / "new", "--json")
    boxes = len(
        json.loads((drawn / "annotations/instances_default.json").read_text())["annotations"]
    )
    assert json.loads(done.stdout)["gloved"] == boxes
    assert (
        sum(len(path.read_text().splitlines()) for path in tmp_path.glob("new/labels/*")) == boxes
    )
    assert (tmp_path / "new/scenes.csv").read_text() == (drawn / "scenes.csv").read_text()


@pytest.mark.parametrize(
    ("options", "cause"), [([], "already in use"), (["--colour", "plaid"], "plaid")]
)
def test_bad_input_ends_with_one_line(drawn, options, cause):
    done = operate("detector", "gloves", drawn, "--out", drawn, *options)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr


def test_pretrained_weights_can_be_compared_with_the_starters(drawn, tmp_path):
    out, small = tmp_path / "weights", ["--pictures", 16, "--size", 64, "--batch-size", 8]
    trained = operate("detector", "pretrain", f"{drawn}:2", "--out", out, *small, "--json")
    report = json.loads(trained.stdout)
    assert (report["training_pictures"], report["pictures_shown"]) == (4, 16)
    table = operate("detector", "compare", "starter", out, "--held-out", drawn, "--json")
    assert json.loads(table.stdout)["detectors"][str(out)] == report["held_out"]
