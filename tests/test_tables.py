import openpyxl
import pytest
from hypothesis import given, strategies as st

from surehand import tables
from surehand.errors import InputError
from surehand.tables import read_text_table


def read(folder, content):
    path = folder / "stored"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_text_table(path, name="roster.csv", required=["id", "name"])


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_roster_is_read_unchanged_from_under_its_title(tmp_path, separator, encoding):
    text = (
        "Each trainee's id and name, 2024\r\n\r\n ID @Name\r\n007@Zoë Müller\r\n@\r\n012@=1+1\r\n"
    )
    assert read(tmp_path, text.replace("@", separator).encode(encoding)) == [
        (4, {"id": "007", "name": "Zoë Müller"}),
        (6, {"id": "012", "name": "=1+1"}),
    ]


def test_a_workbook_is_searched_for_the_sheet_with_the_header(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet()
    sheet["B3"], sheet["C3"], sheet["B4"], sheet["C4"] = "Id", "Name", 17, "Ann"
    book.save(tmp_path / "book.xlsx")
    content = (tmp_path / "book.xlsx").read_bytes()
    assert read(tmp_path, content) == [(4, {"id": "17", "name": "Ann"})]


def test_short_rows_are_filled_and_a_repeated_header_is_dropped(tmp_path):
    assert read(tmp_path, "id,name\nid,name\n1\n") == [(3, {"id": "1", "name": ""})]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "needs a header row with the columns id, name"),
        ("id,cohort\n1,a\n", "needs a header row"),
        ("id,name,name\n1,a,b\n", "two columns named name"),
        ("id,name\n1,Lee, Ann\n", "Row 2 of roster.csv has more cells"),
        (b"PK\x03\x04 cut short", "not a spreadsheet"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "MAX_BYTES", 10)
    with pytest.raises(InputError, match="Split it"):
        read(tmp_path, "id,name\n1,Ann Lee\n")


@given(st.lists(st.text("ab ,;\t|'é", min_size=1).map(str.strip).filter(bool), max_size=5))
def test_quoted_cells_survive_any_separator_inside_them(tmp_path_factory, names):
    text = "id,name\n" + "".join(f'{n},"{name}"\n' for n, name in enumerate(names))
    assert [row["name"] for _, row in read(tmp_path_factory.mktemp("t"), text)] == names
