import pytest

from surehand.errors import InputError
from surehand.skill.manifest import read_manifest


@pytest.fixture
def read(tmp_path):
    def read_text(text, target="level"):
        for name in "abc":
            (tmp_path / f"{name}.csv").touch()
            (tmp_path / f"{name}.MOV").touch()
        (tmp_path / "manifest.csv").write_text(text)
        return read_manifest(tmp_path / "manifest.csv", target=target)

    return read_text


def test_spellings_of_one_subject_or_level_are_one(read):
    entries = read("File;Subject;Level\na.csv;S01;Expert\nb.csv; s01 ;E\nc.csv;007;N/A\n")
    found = [(entry.subject, entry.level) for entry in entries]
    assert found == [("s01", "expert"), ("s01", "expert"), ("007", None)]


def test_ratings_may_have_a_decimal_comma_or_be_missing(read):
    entries = read("file;subject;rating\na.csv;1;17,5\nb.csv;2;\nc.csv;3;0\n", "rating")
    assert [entry.rating for entry in entries] == [17.5, None, 0]


def test_files_of_one_session_are_joined(read):
    rows = ["a.csv,1,novice,x,left", "b.csv,1,novice,x,L", "c.csv,2,expert,x,"]
    entries = read("\n".join(["file,subject,level,session,handedness", *rows]))
    assert [(len(entry.files), entry.left_handed) for entry in entries] == [(2, True), (1, False)]


def test_a_row_holds_a_recording_a_video_or_both(read):
    rows = ["a.csv,a.MOV,1,N,Bench 1", "b.MOV,,2,E,bench  1", ",c.MOV,3,E,", "b.csv,-,4,N,"]
    entries = read("\n".join(["file,video,subject,level,camera", *rows]))
    assert [entry.input_kinds[0] for entry in entries] == ["both", "video", "video", "glove"]
    assert [clip.camera for entry in entries for clip in entry.clips] == ["bench 1", "bench 1", ""]


def test_a_recording_and_a_video_on_two_rows_can_be_one_session(read):
    [entry] = read("file,subject,level,session\na.csv,1,N,x\na.MOV,1,N,x\n")
    assert [path.name for path in entry.paths] == ["a.csv", "a.MOV"]


def test_one_video_cannot_stand_for_two_people(read):
    with pytest.raises(InputError, match=r"Row 3 .* same file as row 2"):
        read("file,video,subject,level\na.csv,a.MOV,1,N\nb.csv,a.MOV,2,E\n")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("", "no rows"),
        ("gone.csv,1,5", "Row 2 .* gone.csv, which is not there"),
        ("a.csv,,5", "Row 2 .* no subject"),
        ("a.csv,1,5\n./a.csv,2,5", "Row 3 .* same file as row 2"),
        ("a.csv,1,good", "rating good"),
        ("a.csv,1,inf", "rating inf"),
        ('a.csv,1,"1,234"', "rating 1,234"),
        ("a.csv,1,5,x\nb.csv,1,6,x", "Row 3 .* another rating"),
        ("a.csv,1,5,x,both", "left or right"),
    ],
)
def test_a_faulty_row_is_named(read, rows, message):
    with pytest.raises(InputError, match=message):
        read(f"file,subject,rating,session,handedness\n{rows}\n", "rating")
