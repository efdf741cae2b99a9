"""Refinements that take a second or two."""

from dataclasses import replace

from surehand.detector import STARTER, load_detector, save_detector
from surehand.detector.refinement import training_plan

SMALL_INPUT_SIZE = 192


def save_small_starter(path):
    """The starter at a size where it still finds the simulated hands, for 40% of the work."""
    starter = load_detector(STARTER)
    spec = starter.spec.model_copy(update={"input_size": SMALL_INPUT_SIZE})
    save_detector(replace(starter, spec=spec), path)
    return path


def train_one_epoch(monkeypatch):
    """For tests of a cycle's steps, which do not look at what it learns."""
    for name in ("OWN_LABELS", "FIRST_FROM_TEACHER"):
        monkeypatch.setattr(training_plan, name, replace(getattr(training_plan, name), epochs=1))
