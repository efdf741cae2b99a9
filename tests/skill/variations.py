"""Simulated sessions, changed to suit a test."""

from dataclasses import replace

import numpy as np

from surehand.glove.analysis.features import summarise
from surehand.glove.recording import Take


def with_features(example, **features):
    return replace(
        example, summary=example.summary.model_copy(update={"default_features": features})
    )


def with_false_levels(examples, seed):
    levels = {example.subject: example.level for example in examples}
    shuffled = np.random.default_rng(seed).permutation([*levels.values()]).tolist()
    false = dict(zip(levels, shuffled, strict=True))
    return [replace(example, level=false[example.subject]) for example in examples]


def summary_of(session, **changes):
    recording = replace(session.recording, **changes)
    stretch = recording.time_s[-1] / session.recording.time_s[-1]
    spans = tuple((start * stretch, end * stretch) for start, end in session.repetitions)
    return summarise([Take(recording, spans)], left_handed=session.left_handed)


def slowed(session, factor):
    recording = session.recording
    return summary_of(session, time_s=recording.time_s * factor, rate_hz=recording.rate_hz / factor)
