"""From each frame's evidence to whole steps: Viterbi's algorithm for a semi-Markov model."""

import numpy as np

from surehand.arrays import Floats, Ints
from surehand.steps.grammar import Grammar

_LEAST_PROBABILITY = 1e-3
"""No single frame can rule a step out."""
_UNSEEN = 0.001
"""How often a succession that no marked attempt shows is taken to have occurred."""
_ENOUGH_ENDS = 30
"""A network that saw fewer ends of a stitch often misses another person's, so their odds rise."""
_LONGEST_STEP_S = 60


def decode(
    probabilities: Floats, grammar: Grammar, *, frame_s: float, stitches: int | None = None
) -> Ints | None:
    """Each frame's class, from (frames, steps + 1) probabilities; the last is between steps.

    None if so many stitches cannot fit.
    """
    frames, steps = len(probabilities), probabilities.shape[1] - 1
    evidence = np.log(probabilities + _LEAST_PROBABILITY)
    marked_ends = max(sum(grammar.successors[grammar.last_step]), 1)
    evidence[:, grammar.last_step] += np.log1p(min(_ENOUGH_ENDS / marked_ends, 3))
    class_of = np.minimum(np.arange(2 * steps + 1), steps)
    total = np.vstack([np.zeros(len(class_of)), evidence[:, class_of].cumsum(axis=0)])
    onward, beginning, ending = _transitions(grammar)
    lasting = _durations(grammar, frame_s, min(frames, round(_LONGEST_STEP_S / frame_s)))[::-1].T

    # A layer for each number of stitches so far, if that is counted.
    layers, last = 1 if stitches is None else stitches + 1, grammar.last_step

    def counted(entering: Floats) -> Floats:
        if stitches is not None:
            entering[:, last] = [-np.inf, *entering[:-1, last]]
        return entering

    entered = np.full((layers, len(class_of), frames + 1), -np.inf)
    came_from = np.zeros((frames + 1, layers, len(class_of)), np.int16)
    lasted = np.zeros_like(came_from)
    entered[0, :, 0] = beginning
    counted(entered[:, :, 0])
    for frame in range(1, frames + 1):
        reach = min(frame, lasting.shape[1])
        options = entered[:, :, frame - reach : frame] + lasting[:, -reach:]
        lasted[frame] = reach - options.argmax(axis=2)
        ended = options.max(axis=2) + total[frame]
        moves = ended[:, :, None] + onward
        came_from[frame] = moves.argmax(axis=1)
        entered[:, :, frame] = counted(moves.max(axis=1)) - total[frame]

    final = ended[-1] + ending
    if not np.isfinite(final.max()):
        return None
    classes, frame, layer, state = (
        np.empty(frames, np.int64),
        frames,
        layers - 1,
        int(final.argmax()),
    )
    while frame:
        start = frame - int(lasted[frame, layer, state])
        classes[start:frame] = class_of[state]
        layer -= stitches is not None and state == last
        frame, state = start, int(came_from[start, layer, state])
    return classes


def _transitions(grammar: Grammar) -> tuple[Floats, Floats, Floats]:
    """Log probabilities: from state to state, of beginning in each, and of ending in each."""
    seen = np.array(grammar.successors)
    steps = len(seen) // 2
    possible = np.zeros(seen.shape, bool)
    possible[:, :steps] = possible[:, -1] = True
    step = np.arange(steps)
    possible[step, step], possible[step, steps + step] = False, True
    # Whether or not someone pauses, the same steps can follow.
    either = seen[:steps, :steps] + seen[steps:-1, :steps]
    leaning = np.zeros(seen.shape)
    leaning[:-1, :steps] = np.tile(
        either / np.maximum(either.sum(axis=1, keepdims=True), 1), (2, 1)
    )
    leaning[step, steps + step] = 0.3
    weight = possible * (seen + 0.3 * leaning + _UNSEEN)
    with np.errstate(divide="ignore"):
        logs = np.log(weight / weight.sum(axis=1, keepdims=True))
    onward, ending = logs[:, :-1], logs[:, -1].copy()
    # A file may be cut just before its first step, or just after its last.
    beginning = onward[-1].copy()
    beginning[-1] = 0
    ending[:steps] = ending[steps:-1] = np.maximum(ending[:steps], ending[steps:-1])
    ending[[grammar.last_step, steps + grammar.last_step]] = 0
    # A pause of any length is a series of them.
    pause = np.arange(steps, len(seen))
    onward[pause, pause] = 0
    return onward, beginning, ending


def _durations(grammar: Grammar, frame_s: float, longest: int) -> Floats:
    """(frames lasted, states) log probabilities."""
    mean, deviation = np.array(grammar.log_duration).T
    frames = np.arange(1, longest + 1)[:, None]
    spread = (np.log(frames * frame_s) - mean) / deviation
    logs: Floats = -(spread**2) / 2 - np.log(frames * deviation * np.sqrt(2 * np.pi))
    # A pause may last any time, and must not be cheaper to explain by slipping a step into it.
    long_pause = (spread > 0) & (np.arange(len(mean)) >= len(mean) // 2)
    return np.where(long_pause, np.maximum(logs, np.log(_LEAST_PROBABILITY)), logs)
