from itertools import pairwise

import pytest
from hypothesis import given, strategies as st

from surehand.glove.serial.protocols import LineProtocol


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("1,2.5,-3", {0: 1, 1: 2.5, 2: -3}),
        ("  1   2 3", {0: 1, 1: 2, 2: 3}),
        ("1,5;2;3;", {0: 1.5, 1: 2, 2: 3}),
        ("$GLOVE,1,2", {1: 1, 2: 2}),
        ("thumb: 1 index: 2", {"thumb": 1, "index": 2}),
        ("Flex 1:7,Flex 2:8", {"Flex 1": 7, "Flex 2": 8}),
        (
            '{"t": 5, "flex": [1, 2], "acc": {"x": 3}, "id": "a"}',
            {"t": 5, "flex_1": 1, "flex_2": 2, "acc_x": 3},
        ),
        ('{"t": 5, "flex": [1,', None),
        ("load:0x3fff0018,len:4", None),
        ("a:1,a:2", None),
    ],
)
def test_a_line_gives_its_numbers_or_nothing(line, expected):
    assert LineProtocol().feed(f"\n{line}\r\n".encode()) == [expected]


def test_the_first_line_may_be_the_tail_of_one_and_is_not_trusted():
    assert LineProtocol().feed(b"12,600\n512,600\n") == [None, {0: 512, 1: 600}]


def test_a_header_sent_once_names_the_values_and_a_greeting_does_not():
    protocol = LineProtocol()
    *_, fields = protocol.feed(b"thumb,index\nGlove ready\n1,2\n")
    assert protocol.header(fields) == ["thumb", "index"]


def test_a_stream_without_line_ends_is_dropped_and_does_not_pile_up():
    protocol = LineProtocol()
    assert protocol.feed(b"7" * 100_000) == [None]
    assert protocol.feed(b"7,1\n2,3\n") == [None, {0: 2, 1: 3}]


@given(st.binary(max_size=60), st.lists(st.integers(0, 100)))
def test_how_the_bytes_are_split_changes_nothing(noise, cuts):
    stream = noise + b"\r\n10,20,30\r\n11,21,31\r\n12,2"
    protocol, edges = LineProtocol(), [0, *sorted(cuts), None]
    pieces = [stream[start:end] for start, end in pairwise(edges)]
    messages = [message for piece in pieces for message in protocol.feed(piece)]
    assert messages[-2:] == [{0: 10, 1: 20, 2: 30}, {0: 11, 1: 21, 2: 31}]
