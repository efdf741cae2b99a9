from io import StringIO

import pytest
from hypothesis import given, strategies as st

from surehand import InputError
from surehand.steps import TimedStep, read_steps, write_steps


def read(folder, text):
    (folder / "marks.csv").write_text(text)
    return [(each.step, each.start_s, each.end_s) for each in read_steps(folder / "marks.csv")]


@pytest.mark.parametrize(
    "text",
    [
        "start_s,end_s,step\n1.5,62,pass\n62,63.25,cut\n",
        "Trial 1\n\nStep;Start_s;End_s\nCUT ;62;63,25\n;;\nPass;1,5;62\n",
        "start_s\tend_s\tstep\n0:01.5\t1:02\tpass\n0:01:02\t0:01:03.25\tcut\n",
        "start_s,end_s,step\n0,1.5,between steps\n1.5,62,pass\n62,62,tie\n61.8,63.25,cut\n",
        "start_s,end_s,step\n1.5E+00,62 s,pass\n6.2e1,63.25s,cut\n",
    ],
    ids=[
        "plain",
        "a spreadsheet's",
        "clock times",
        "a pause, an empty mark and an overlap",
        "other numbers",
    ],
)
def test_marks_as_people_save_them(tmp_path, text):
    assert read(tmp_path, text) == [("pass", 1.5, 62), ("cut", 62, 63.25)]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("1,9,pass\n5,12,tie", "Rows 2 and 3 of marks.csv overlap"),
        ("3,2,pass", "Row 2 of marks.csv ends before"),
        ("1,soon,pass", "the time soon"),
        ("-1,2,pass", "the time -1"),
        ("1,2,", "names no step"),
        ("", "marks no step"),
    ],
)
def test_bad_marks_name_their_row_and_cause(tmp_path, rows, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, f"start_s,end_s,step\n{rows}\n")


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["pass", "tie, twice", 'the "cut"', "nähen"]), st.integers(1, 9999)
        ),
        min_size=1,
        max_size=8,
    )
)
def test_written_marks_are_read_again(tmp_path_factory, rows):
    marks = [
        (name, 10 * place, (10_000 * place + ms) / 1000) for place, (name, ms) in enumerate(rows)
    ]
    write_steps(
        [TimedStep(step=name, start_s=start, end_s=end) for name, start, end in marks],
        text := StringIO(),
    )
    assert read(tmp_path_factory.mktemp("marks"), text.getvalue()) == marks
