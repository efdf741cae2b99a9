from dataclasses import replace

import pytest
from hypothesis import given, settings, strategies as st

from surehand.motion.basis import Basis, are_alike, most_common_basis, why_unlike
from surehand.motion.definitions import DEFINITIONS

VIDEO = Basis("video", instrument="starter", setup="bench", version=2, length_unit="mm")
GLOVE = Basis("glove", instrument="tracker", version=1, length_unit="mm")
MEASURES = ("duration", "idle_time", "movements", "path_length")
two = st.sampled_from(["a", "b"])
bases = st.builds(Basis, st.sampled_from(["glove", "video"]), st.just("attempt"), two, two)


@pytest.mark.parametrize(
    ("basis", "change", "like"),
    [
        (VIDEO, {}, MEASURES),
        (VIDEO, {"setup": "home"}, ("duration", "idle_time", "movements")),
        (VIDEO, {"length_unit": "hand-widths"}, ("duration", "idle_time", "movements")),
        (VIDEO, {"instrument": "refined"}, ("duration", "idle_time")),
        (VIDEO, {"version": 1}, ("duration",)),
        (VIDEO, {"source": "glove"}, ("duration",)),
        (GLOVE, {"length_unit": "m"}, ("duration", "idle_time", "movements")),
        (GLOVE, {"instrument": "another"}, ("duration",)),
        (GLOVE, {"setup": "left_wrist"}, ("duration",)),
        (GLOVE, {"covers": "repetition"}, ()),
    ],
)
def test_figures_compare_measure_by_measure(basis, change, like):
    other = replace(basis, **change)
    assert tuple(each for each in MEASURES if why_unlike(each, basis, other) is None) == like


@settings(max_examples=200)
@given(st.sampled_from([each.key for each in DEFINITIONS]), bases, bases, bases)
def test_being_alike_is_an_equivalence(measure, one, other, third):
    assert are_alike(measure, one, other) == are_alike(measure, other, one)
    if are_alike(measure, one, other):
        assert are_alike(measure, one, third) == are_alike(measure, other, third)


def test_the_largest_group_depends_on_the_measure():
    views = [replace(VIDEO, setup=name) for name in "abc"]
    assert most_common_basis("path_length", [*views, GLOVE, GLOVE]) == GLOVE
    assert most_common_basis("movements", [*views, GLOVE, GLOVE]) == views[0]
