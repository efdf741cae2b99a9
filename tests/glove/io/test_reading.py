import json
from datetime import datetime, timedelta

import numpy as np
import openpyxl
import pytest
from hypothesis import given, strategies as st

from surehand.errors import InputError
from surehand.glove.channels import PAPER_CHANNELS
from surehand.glove.io.device import BUILT_IN_DEVICES, Device
from surehand.glove.io.reading import preview_reading, read_recording

ROWS = 150
TIME_S = np.arange(ROWS) / 50
VALUES = np.random.default_rng(0).normal(0, 40, (ROWS, 3)).round(2)
START = datetime.fromisoformat("2024-03-05T23:59:58.500")


def lines(template, header=None, rows=range(ROWS)):
    """The same readings at 50 Hz, in whatever form `template` gives a row."""
    body = []
    for i in rows:
        a, b, c = VALUES[i]
        at = START + timedelta(milliseconds=20 * i)
        fields = {"i": i, "s": i / 50, "ms": 20 * i, "at": at, "a": a, "b": b, "c": c}
        body.append(template(**fields) if callable(template) else template.format(**fields))
    return "\n".join([*([header] if header else []), *body]) + "\n"


@pytest.fixture
def save(tmp_path):
    def write(content):
        path = tmp_path / "stored"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


PLAIN = lines("{s},{a},{b},{c}", "time_s,a,b,c")
KINDS = {
    "plain": PLAIN,
    "tabs in utf-16": PLAIN.replace(",", "\t").encode("utf-16"),
    "decimal commas": PLAIN.replace(",", ";").replace(".", ","),
    "decimal commas and tabs": PLAIN.replace(",", "\t").replace(".", ","),
    "decimal commas and spaces": PLAIN.replace(",", " ").replace(".", ","),
    "decimal commas in one column": lines(
        lambda s, a, b, c, **_: f"{s:.2f};".replace(".", ",") + f"{a};{b};{c}", "time_s;a;b;c"
    ),
    "full-width brackets": lines("{a},{b},{c},{ms}", "a,b,c,\u65f6\u95f4\uff08ms\uff09"),
    "old mac line ends": PLAIN.replace("\n", "\r"),
    "doubled line ends": PLAIN.replace("\n", "\r\r\n"),
    "typographic minus": PLAIN.replace("-", "\u2212"),
    "comma and space": PLAIN.replace(",", ", "),
    "comma and tab": PLAIN.replace(",", ",\t"),
    "quoted": lines('"{s}","{a}","{b}","{c}"', '"time_s","a","b","c"'),
    "aligned": lines("{s:8.3f}{a:10.2f}{b:10.2f}{c:10.2f}", "  time_s    a    b    c"),
    "trailing separator": lines("{s};{a};{b};{c};", "time_s;a;b;c"),
    "padded title and total": "Subject 4,,,\nAge,31,,\n,,,\n" + PLAIN + "Total,1,2,3\n",
    "long preamble": "".join(f"setting {n}: {n}\n" for n in range(200)) + PLAIN,
    "boot noise": b"\xff\x00\xe3rst:0x1 (POWERON),boot:0x13\nload:0x3f,len:4\n" + PLAIN.encode(),
    "header in a comment": "# " + PLAIN,
    "units row": lines("{ms},{a},{b},{c}", "time,a,b,c\nms,deg,deg,deg"),
    "micro sign in cp1252": lines("{ms}000,{a},{b},{c}", "Zeit [µs],a,b,c").encode("cp1252"),
    "data frame index": lines("{i},{s},{a},{b},{c}", ",time,a,b,c"),
    "numbered header": lines("{s},{a},{b},{c}", "0,1,2,3"),
    "time and numbered header": lines("{s},{a},{b},{c}", "time,1,2,3"),
    "no header": lines("{s},{a},{b},{c}"),
    "no header, milliseconds": lines("{ms},{a},{b},{c}"),
    "time last": lines("{a},{b},{c},{ms}", "a,b,c,millis"),
    "epoch": lines("1709680{ms:06},{a},{b},{c}", "timestamp,a,b,c"),
    "ros": lines("1709680{ms:06}000000,{i},{a},{b},{c}", "%time,field.header.seq,a,b,c"),
    "iso": lines("{at:%Y-%m-%dT%H:%M:%S.%f}+01:00,{a},{b},{c}", "when,a,b,c"),
    "date and clock past midnight": lines("{at:%d/%m/%Y,%H:%M:%S.%f},{a},{b},{c}", "date,t,a,b,c"),
    "twelve-hour clock": lines("{at:%m/%d/%Y %I:%M:%S.%f %p},{a},{b},{c}", "time,a,b,c"),
    "calendar columns": lines("{at:%Y %m %d %H %M %S.%f} {a} {b} {c}"),
    "seconds and nanoseconds": lines("{at:%S,%f}000,{a},{b},{c}", "secs,nsecs,a,b,c"),
    "clock parts in disorder": lines(
        lambda at, ms, a, b, c, **_: (
            f"{at.second},{a},{at.microsecond // 1000},{b},{at.hour},{c},{at.minute}"
        ),
        "SECOND,a,MS,b,HOUR,c,MINUTE",
    ),
    "two clocks, the unsteady first": lines(
        lambda i, ms, a, b, c, **_: f"{ms + 7 * (i % 2)},{ms},{a},{b},{c}",
        "a_time_ms,time_ms,a,b,c",
    ),
    "serial monitor": lines("{at:%H:%M:%S.%f} -> {a},{b},{c}"),
    "serial monitor with spaces": lines("{at:%H:%M:%S.%f} -> {a} {b} {c}"),
    "serial plotter": lines("millis:{ms},a:{a},b:{b},c:{c}"),
    "labels and spaces": lines("t: {s} a: {a} b: {b} c: {c}"),
    "json lines": lines('{{"time_ms": {ms}, "a": {a}, "b": {b}, "c": {c}}}'),
    "json lines with a list": lines('{{"time_ms":{ms},"flex":[{a},{b},{c}]}}'),
    "nested json lines": lines('{{"t":{s},"acc":{{"x":{a},"y":{b}}},"flex":{c}}}'),
    "printed bytes": lines("b'{s},{a},{b},{c}\\r\\n'"),
    "framed": lines("<{s},{a},{b},{c}>"),
    "printed lists": lines("[{s}, {a}, {b}, {c}]"),
    "list in a cell": lines('{s},"[{a}, {b}, {c}]"', "time_s,data"),
    "units in cells": lines("{ms} ms,{a}°,{b}°,{c}°", "time,a,b,c"),
    "newest first": lines("{s},{a},{b},{c}", "time_s,a,b,c", reversed(range(ROWS))),
    "labels and ids": lines("knot,7,{i},{s},{a},{b},{c},0", "label,id,frame,time,a,b,c,status"),
    "stated rate": lines("{a},{b},{c}", "// Baud rate: 9600\n// Sampling rate (Hz): 50\na,b,c"),
    "stated rate and odd ticks": lines(
        lambda i, a, b, c, **_: f"{200 * i},{a},{b},{c}", "Update Rate: 50Hz\nSampleTimeFine,a,b,c"
    ),
    "wrapping milliseconds": lines(
        lambda ms, a, b, c, **_: f"{(ms + 64000) % 65536},{a},{b},{c}", "time_ms,a,b,c"
    ),
    "wrapping counter": lines(
        lambda i, a, b, c, **_: f"{(i + 200) % 256},{a},{b},{c}", "fs = 50\ncounter,a,b,c"
    ),
    "whole seconds": lines("{at:%H:%M:%S},{a},{b},{c}", "time,a,b,c"),
    "packets of five": lines(
        lambda i, a, b, c, **_: f"{i // 5 * 100},{a},{b},{c}", "time_ms,a,b,c"
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_file_gives_the_same_recording(save, kind):
    recording = read_recording(save(KINDS[kind]), name="glove.csv")
    np.testing.assert_array_equal(recording.values, VALUES)
    np.testing.assert_allclose(recording.time_s, TIME_S, atol=1e-5)
    assert recording.rate_hz == pytest.approx(50)


def test_a_workbook_is_read_from_its_largest_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    sheet.append([None, "time", "a", "b", "c"])
    for time_s, row in zip(TIME_S, VALUES.tolist(), strict=True):
        sheet.append([None, START + timedelta(seconds=time_s), *row])
    book.save(tmp_path / "stored")
    recording = read_recording(tmp_path / "stored", name="glove.xlsx")
    np.testing.assert_array_equal(recording.values, VALUES)
    np.testing.assert_allclose(recording.time_s, TIME_S, atol=1e-3)


INTEGERS = lines(lambda a, b, **_: f"{abs(a) * 50:,.0f};{abs(b) * 50:,.0f}", "flex1;flex2")
REFUSED = {
    "is empty": "\n\n",
    "no table of numbers": "time,a,b\n",
    "fewer than two rows": "time,a,b\n0,1,2\n",
    "JSON document": json.dumps([{"t": 1, "a": 2}] * 9, indent=1),
    "is a JSON document": json.dumps({"rate": 50, "frames": VALUES.tolist()}),
    "one value a line": lines("{a}").replace(".", ","),
    "as the decimal mark": lines("{a:.2f},{b:.2f},{c:.2f}", "a,b,c").replace(".", ","),
    "decimal or a thousand": INTEGERS,
    "a decimal or a thousand": INTEGERS.replace(",", "."),
    "in row 1 shows": lines("Acc: {a}, {b}, {c}\nGyro: {b}, {c}, {a}"),
    "a second table from row 152": PLAIN + lines("{s},{a},{b},{c}", "time_s,d,e,f"),
    "plain numbers": lines("{s},~{a},{b}", "time,thumb,index"),
    "Export it": b"\x89PNG\r\n" + np.random.default_rng(0).bytes(20_000),
    "is not one table": lines("{s},{a},{b},{c}\n{s},{a}"),
    "one row a sample": "\n".join(",".join(map(str, row)) for row in VALUES.T),
    "Sort the rows by time": lines(
        "{s},{a}", "time,a", np.random.default_rng(0).permutation(ROWS).tolist()
    ),
    "no column of sensor readings": lines("{s},{i}", "time,frame"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_could_be_misread_is_refused_with_its_cause(save, cause):
    with pytest.raises(InputError, match=cause):
        read_recording(save(REFUSED[cause]), name="glove.csv", rate_hz=50)


@pytest.mark.parametrize(
    ("content", "topic"),
    [
        (lines("{a},{b},{c}"), "rate"),
        (lines("{i},{a},{b},{c}", "sample,a,b,c"), "rate"),
        (lines("{i},{a},{b},{c}", "time,a,b,c"), "time_unit"),
        (lines("{a},{b},{c},{ms}"), "time_unit"),
    ],
    ids=["no time", "a counter", "steps of 1", "an unnamed clock"],
)
def test_an_unknown_rate_is_asked_for_and_not_guessed(save, content, topic):
    path = save(content)
    preview = preview_reading(path, name="glove.csv")
    assert (preview.rows, preview.rate_hz) == (ROWS, None)
    assert [question.topic for question in preview.questions] == [topic]
    with pytest.raises(InputError, match=r"glove\.csv.*sampling rate"):
        read_recording(path, name="glove.csv")
    answered = preview.device.model_copy(update={"rate_hz": 50})
    for answer in ({"rate_hz": 50}, {"device": answered}):
        recording = read_recording(path, name="glove.csv", **answer)
        np.testing.assert_allclose(recording.time_s, TIME_S)
        np.testing.assert_array_equal(recording.values, VALUES)


def test_a_clock_is_believed_before_a_given_rate(save):
    recording = read_recording(save(PLAIN), name="glove.csv", rate_hz=100)
    assert recording.rate_hz == 50
    assert "50 Hz, not 100 Hz" in recording.warnings[0]


@pytest.mark.parametrize("rate_hz", [0, -5, float("nan"), 1e9])
def test_an_impossible_rate_is_refused(save, rate_hz):
    with pytest.raises(InputError, match="sampling rate must be"):
        read_recording(save(PLAIN), name="glove.csv", rate_hz=rate_hz)


def test_broken_rows_are_counted_and_bad_cells_become_missing(save):
    rows = PLAIN.splitlines()
    rows[10], rows[20], rows[30] = "0.18,4", "0.38,1,ovf,3", "time_s,a,b,c"
    recording = read_recording(save("\n".join(rows)), name="glove.csv")
    assert len(recording.time_s) == ROWS - 2
    assert np.isnan(recording.values).sum() == 1
    assert "2 row(s) that were not whole readings, the first at row 11" in recording.warnings[0]
    assert "'ovf' in row 21" in recording.warnings[1]


def test_a_counter_shows_where_samples_were_dropped(save):
    kept = [*range(40), *range(60, ROWS)]
    path = save(lines("{i},{a},{b},{c}", "PacketCounter,a,b,c", kept))
    np.testing.assert_allclose(read_recording(path, name="g", rate_hz=50).time_s, TIME_S[kept])


@pytest.mark.parametrize(
    ("marker", "expected"),
    [
        (lambda i: (10 <= i <= 50) + 2 * (75 <= i <= 100), [(0.2, 1.0), (1.5, 2.0)]),
        (lambda i: i // 50, [(0, 0.98), (1, 1.98), (2, 2.98)]),
        (lambda i: 3, []),
    ],
)
def test_a_repetition_column_marks_repetitions(save, marker, expected):
    content = lines(lambda i, s, a, **_: f"{s},{a},{marker(i)}", "time_s,a,repetition")
    assert list(read_recording(save(content), name="g").marked_repetitions) == expected


def test_stacked_headers_are_joined(save):
    content = lines("{s},{a},{b},{c},{a},{b},{c}", ",Acc,,,Gyro,,\ntime_s,X,Y,Z,X,Y,Z")
    channels = read_recording(save(content), name="g").channels
    assert [(c.kind, c.axis) for c in channels] == [(c.kind, c.axis) for c in PAPER_CHANNELS[14:]]


def wide(columns, header=None, *, separator=",", time=True):
    values = np.random.default_rng(1).normal(size=(40, columns)).round(3)
    rows = [[*([i / 50] if time else []), *row] for i, row in enumerate(values)]
    return "\n".join(separator.join(map(str, row)) for row in [header or [], *rows]), values


PAPER_NAMES = [
    *("1PIPJ", "1DIPJ"),
    *(f"{finger}{joint}J" for finger in "2345" for joint in ("MCP", "PIP", "DIP")),
    *(f"{sensor} {axis}" for sensor in ("acc.", "gyr.") for axis in "XYZ"),
]


def test_the_papers_channels_are_recognised_under_either_naming(save):
    ours, _ = wide(20, ["time_s", *(channel.name for channel in PAPER_CHANNELS)])
    assert read_recording(save(ours), name="g").channels == PAPER_CHANNELS
    theirs = read_recording(save(wide(20, ["time_s", *PAPER_NAMES])[0]), name="g").channels
    assert [c.model_dump(exclude={"name"}) for c in theirs] == [
        c.model_dump(exclude={"name"}) for c in PAPER_CHANNELS
    ]


@pytest.mark.parametrize("header", [None, ["time_s", *PAPER_NAMES]])
def test_the_hiteg_device_reads_files_with_or_without_names(save, header):
    content, values = wide(20, header)
    recording = read_recording(save(content), name="g", device=BUILT_IN_DEVICES["hiteg"].device)
    assert (recording.channels, recording.rate_hz) == (PAPER_CHANNELS, 50)
    np.testing.assert_array_equal(recording.values, values)


def test_a_jigsaws_file_is_one_repetition_of_two_hands(save):
    content, values = wide(76, separator="    ", time=False)
    recording = read_recording(save(content), name="g", device=BUILT_IN_DEVICES["jigsaws"].device)
    np.testing.assert_array_equal(recording.values, values)
    assert recording.marked_repetitions == ((0, pytest.approx(39 / 30)),)
    assert [recording.channels[i].name for i in (0, 37, 38)] == [
        "control_left_position_x",
        "control_right_gripper",
        "tool_left_position_x",
    ]


def test_a_saved_device_gives_its_channels_in_its_own_order_whatever_the_files(save):
    saved = preview_reading(save(PLAIN), name="g").device.model_dump_json()
    shuffled = save(lines("{c},{a},{s},{a},{b}", "C,extra,time_s,A,B"))
    recording = read_recording(shuffled, name="g", device=Device.model_validate_json(saved))
    assert [channel.name for channel in recording.channels] == ["a", "b", "c"]
    np.testing.assert_array_equal(recording.values, VALUES)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lines("{s},{a},{b},{c}", "time_s,a,b,d"), "has no column c"),
        (lines("{s},{a},{b},{c}", "time_s,ax,ay,az"), "has no column a"),
        (lines("{s},{a},{b}"), "has 2 channels and this device has 3"),
    ],
    ids=["one renamed", "other sensors", "too few"],
)
def test_another_gloves_file_does_not_fit_a_device(save, content, message):
    device = preview_reading(save(PLAIN), name="g").device
    with pytest.raises(InputError, match=message):
        read_recording(save(content), name="g", device=device)


CELLS = st.sampled_from(["0", "1", "2", "7.5", "-3", "1e400", "", "time", "x", "1:02", '"', "#"])


@given(
    st.binary(max_size=200)
    | st.lists(st.lists(CELLS, min_size=2, max_size=4).map(",".join), max_size=12).map("\n".join)
)
def test_any_file_is_read_soundly_or_refused(tmp_path_factory, content):
    path = tmp_path_factory.mktemp("any") / "stored"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    try:
        recording = read_recording(path, name="glove.csv", rate_hz=50)
    except InputError:
        return
    assert recording.time_s[0] == 0
    assert np.all(np.diff(recording.time_s) > 0)
    assert recording.values.shape == (len(recording.time_s), len(recording.channels))
