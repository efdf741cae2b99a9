"""Fayyad and Irani's discretisation: cut where the classes part, while the cut pays for itself."""

import numpy as np

from surehand.arrays import Floats, Ints


def entropy(counts: Ints) -> Floats:
    """In bits, over the first axis."""
    totals = counts.sum(axis=0)
    n_log_n = np.arange(totals.max(initial=0) + 1.0)
    n_log_n[1:] *= np.log2(n_log_n[1:])
    bits: Floats = (n_log_n[totals] - n_log_n[counts].sum(axis=0)) / np.maximum(totals, 1)
    return bits


def discretise(values: Floats, classes: Ints) -> Ints:
    """Each value's bin, from 0 in every column. All columns are split together, a depth a pass."""
    size, width = values.shape
    order = values.argsort(axis=0)
    ranked = np.take_along_axis(values, order, axis=0)
    # Place p lies before the p-th smallest value. below[c, p, j] counts class c before it.
    below = np.zeros((classes.max() + 1, size + 1, width), dtype=np.int64)
    below[:, 1:] = (classes[order] == np.arange(len(below))[:, None, None]).cumsum(axis=1)
    can_cut = np.pad(np.diff(ranked, axis=0) > 0, ((1, 1), (0, 0)))
    places = np.arange(size + 1)[:, None]

    is_cut = np.zeros((size, width), dtype=bool)
    column, start, stop = np.arange(width), np.zeros(width, dtype=int), np.full(width, size)
    while len(column):
        counts = below[:, places.clip(start, stop), column]
        left, right = counts - counts[:, :1], counts[:, -1:] - counts
        candidates = can_cut[:, column] & (places > start) & (places < stop)
        cost = left.sum(axis=0) * entropy(left) + right.sum(axis=0) * entropy(right)
        cut = np.where(candidates, cost, np.inf).argmin(axis=0)
        each = np.arange(len(column))
        pays = _pays(left[:, cut, each], right[:, cut, each], candidates.sum(axis=0))
        column, start, cut, stop = column[pays], start[pays], cut[pays], stop[pays]
        is_cut[cut, column] = True
        column, start, stop = np.tile(column, 2), np.append(start, cut), np.append(cut, stop)

    bins = np.empty(values.shape, dtype=np.int64)
    np.put_along_axis(bins, order, is_cut.cumsum(axis=0), axis=0)
    return bins


def _pays(left: Ints, right: Ints, candidates: Ints) -> Ints:
    """Which cuts shorten the description. A cut costs its choice among the candidates, as in
    the better encoding that Weka's CFS uses."""
    groups = np.stack([left + right, left, right], axis=1)
    signs = np.array([[1], [-1], [-1]])
    kinds, bits = (groups > 0).sum(axis=0), entropy(groups)
    saving = (signs * groups.sum(axis=0) * bits).sum(axis=0)
    price = np.log2(np.maximum(candidates, 1) * (3.0 ** kinds[0] - 2))
    price -= (signs * kinds * bits).sum(axis=0)
    return np.flatnonzero((candidates > 0) & (saving > 1e-9) & (saving > price))
