from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, strategies as st
from sklearn.datasets import load_iris
from sklearn.utils.estimator_checks import check_estimator

from surehand.skill.cfs import CfsSelector
from surehand.skill.discretisation import discretise

TABLES = Path(__file__).parents[3] / "shared/data/cfs"


@pytest.mark.skipif(not TABLES.is_dir(), reason="needs Weka's example tables")
@pytest.mark.parametrize(
    ("name", "attributes", "merit"),
    [
        ("iris", [3, 4], 0.887),
        ("diabetes", [2, 6, 8], 0.164),
        ("ionosphere", [1, 3, 4, 5, 6, 7, 8, 14, 18, 21, 27, 28, 29, 34], 0.523),
        ("cpu_standardised", [2, 3, 6], 0.916),
    ],
)
def test_selection_and_merit_are_wekas(name, attributes, merit):
    lines = (TABLES / f"{name}.arff").read_text().splitlines()
    table = np.array([line.split(",") for line in lines if line.strip() and line[0] not in "%@"])
    numeric = name == "cpu_standardised"
    target = table[:, -1].astype(float) if numeric else table[:, -1]
    selector = CfsSelector(numeric_target=numeric).fit(table[:, :-1].astype(float), target)
    assert (selector.get_support(indices=True) + 1).tolist() == attributes
    assert selector.merit_ == pytest.approx(merit, abs=0.0005)


def test_petals_tell_irises_apart():
    values, species = load_iris(return_X_y=True)
    assert np.array_equal(CfsSelector().fit_transform(values, species), values[:, 2:])


def test_a_copy_of_a_chosen_feature_and_a_constant_add_nothing():
    one, other = np.random.default_rng(0).normal(size=(2, 500))
    values = np.column_stack([one, one, np.ones(500), other])
    selector = CfsSelector(numeric_target=True).fit(values, one + other)
    assert selector.get_support().tolist() == [True, False, False, True]


@pytest.mark.filterwarnings("ignore")
def test_it_keeps_scikit_learns_conventions():
    assert "failed" not in {check["status"] for check in check_estimator(CfsSelector())}


def test_three_separate_classes_get_three_bins_and_noise_gets_one():
    classes = np.repeat([0, 1, 2], 20)
    values = np.column_stack([np.arange(60.0), np.arange(60.0) % 20])
    assert discretise(values, classes).T.tolist() == [classes.tolist(), [0] * 60]


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 2)), min_size=1, max_size=60))
def test_bins_rise_with_the_value_and_never_part_equal_values(rows):
    values, classes = np.array(sorted(rows)).T
    steps = np.diff(discretise(values[:, None].astype(float), classes)[:, 0])
    assert (steps >= 0).all()
    assert not steps[np.diff(values) == 0].any()
