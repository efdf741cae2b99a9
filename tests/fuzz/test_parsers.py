"""A quick, seeded share of what `benchmarks/fuzz_parsers.py` does, and what that has found."""

from functools import reduce

import pytest
from hypothesis import given, settings, strategies as st

from surehand.errors import InputError
from surehand.glove.serial.protocols import LineProtocol
from tests.fuzz.parsers import PARSERS, SHEET, WORKBOOK, WORKBOOK_PARTS, YOLO_FILES, coco, zipped

IN_A_PROCESS = {"workbook", "sheet", "egohands"}
EDITS = st.tuples(st.floats(0, 1), st.integers(0, 8), st.binary(max_size=8))


def edited(data, edit):
    share, dropped, added = edit
    place = int(share * len(data))
    return data[:place] + added + data[place + dropped :]


def with_byte(data, marker, offset, value):
    place = data.index(marker) + offset
    return data[:place] + bytes([value]) + data[place + 1 :]


@pytest.mark.parametrize("name", sorted(set(PARSERS) - IN_A_PROCESS))
@settings(max_examples=15)
@given(data=st.data())
def test_a_damaged_input_gives_a_result_or_a_clear_error(name, data):
    parser = PARSERS[name]
    seed = data.draw(st.sampled_from(parser.seeds))
    assert parser.feed(seed)
    parser.survive(reduce(edited, data.draw(st.lists(EDITS, min_size=1, max_size=4)), seed))


MERGES = "a0: &a0 {k: v}\n" + "".join(
    f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}\n" for n in range(40)
)
FOUND = {
    "far-off cell": ("sheet", WORKBOOK_PARTS[SHEET].replace(b'"A4"', b'"XFD3000"'), "stray cell"),
    "zip's version": (
        "workbook",
        with_byte(WORKBOOK.replace(b"xl/", b"xx/"), b"PK\1\2", 6, 68),
        "not a spreadsheet",
    ),
    "negative offset": ("archive", with_byte(zipped(YOLO_FILES), b"PK\5\6", 17, 9), "damaged"),
    "empty name": ("archive", with_byte(zipped(YOLO_FILES), b"PK\1\2", 46, 0), "damaged"),
    "long name": ("archive", zipped({"a" * 300: b""}), "too long"),
    "deep folder": ("archive", zipped({"a/" * 1500 + "a": b""}), "too long"),
    "half a letter": ("coco", coco(bbox=[5, 5, 9, 9]).replace(b"hand", rb"\ud800"), "not text"),
    "huge width": ("coco", coco().replace(b"40", b"9" * 400, 1), "width"),
    "no such letter": ("yolo_yaml", rb'names: ["\UFFFFFFFF"]', "not a YOLO data file"),
    "merges": ("yolo_yaml", f"{MERGES}names: !!bool x".encode(), "not a YOLO data file"),
    "crash in scipy": (
        "egohands",
        with_byte(PARSERS["egohands"].seeds[0], b"\t\0\0\0\x30", 0, 99),
        "damaged",
    ),
}


@pytest.mark.parametrize(("name", "data", "cause"), FOUND.values(), ids=FOUND)
def test_what_once_crashed_or_filled_the_memory_is_refused(name, data, cause):
    with pytest.raises(InputError, match=cause):
        PARSERS[name].feed(data)


def test_a_header_names_the_reading_that_it_fits_whatever_line_came_last():
    protocol = LineProtocol()
    _, _, three, _ = protocol.feed(b"a,b,c\nx y\n1,2,3\n4 5\n")
    assert protocol.header(three) == ["a", "b", "c"]
