import numpy as np
import pytest
from hypothesis import given, strategies as st
from sklearn.datasets import load_iris
from sklearn.utils.estimator_checks import check_estimator

from surehand.skill.cfs import CfsSelector
from surehand.skill.discretisation import discretise


def test_petals_tell_irises_apart():
    values, species = load_iris(return_X_y=True)
    selector = CfsSelector()
    assert np.array_equal(selector.fit_transform(values, species), values[:, 2:])
    assert selector.merit_ == pytest.approx(0.887, abs=0.0005)  # Weka's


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
