"""Which step follows which, and for how long, as marked attempts show it.

With n steps there are 2n + 1 states: each step, the pause after each step, and the wait before the
first. So a pause remembers the step before it, and a stitch cannot lose its place in one.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from surehand.steps.labels import TimedStep
from surehand.values import Value

_PRIOR_EXAMPLES, _PRIOR_DEVIATION = 3, 0.6
_OTHER_PEOPLE = 1.2
"""People who were not marked vary this much more than those who were."""
_SHORTEST_PAUSE_S = 0.3


class Grammar(Value):
    last_step: int
    """The step on which marked attempts end, and so the one that ends a stitch."""
    successors: list[list[float]]
    """For each state, how often each state followed it, and then how often the attempt ended."""
    log_duration: list[tuple[float, float]]
    """Each state's mean and deviation of the logarithm of its seconds."""


def learn_grammar(
    attempts: Sequence[tuple[Sequence[TimedStep], float]], names: Sequence[str]
) -> Grammar:
    """From each attempt's steps and duration."""
    count = 2 * len(names) + 1
    successors = np.zeros((count, count + 1))
    seconds: list[list[float]] = [[] for _ in range(count)]
    for steps, duration_s in attempts:
        states = list(_states(steps, duration_s, names))
        for (state, lasts_s), following in zip(
            states, [*(s for s, _ in states[1:]), count], strict=True
        ):
            successors[state, following] += following != state
            seconds[state].append(lasts_s)
    endings = Counter(steps[-1].step for steps, _ in attempts if steps)
    return Grammar(
        last_step=names.index(endings.most_common(1)[0][0]),
        successors=successors.tolist(),
        log_duration=[_log_normal(each) for each in seconds],
    )


def _states(
    steps: Sequence[TimedStep], duration_s: float, names: Sequence[str]
) -> Iterator[tuple[int, float]]:
    pause, since_s = 2 * len(names), 0.0
    for each in steps:
        if each.start_s - since_s >= _SHORTEST_PAUSE_S:
            yield pause, each.start_s - since_s
        yield names.index(each.step), each.end_s - each.start_s
        pause, since_s = len(names) + names.index(each.step), each.end_s
    if duration_s - since_s >= _SHORTEST_PAUSE_S:
        yield pause, duration_s - since_s


def _log_normal(seconds: Sequence[float]) -> tuple[float, float]:
    """A few examples say little of the spread, so it leans towards a wide one."""
    logs = np.log(np.maximum(seconds or [2], _SHORTEST_PAUSE_S))
    squares = ((logs - logs.mean()) ** 2).sum() + _PRIOR_EXAMPLES * _PRIOR_DEVIATION**2
    return float(logs.mean()), float(
        _OTHER_PEOPLE * np.sqrt(squares / (len(logs) - 1 + _PRIOR_EXAMPLES))
    )
