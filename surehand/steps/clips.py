"""Batches of varied clips from marked attempts, with the class of each frame."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from surehand.arrays import Ints, Singles
from surehand.steps import augmentation
from surehand.steps.features import features_of
from surehand.steps.labels import classes_at
from surehand.steps.marked import MarkedAttempt
from surehand.steps.model import StepModelSpec
from surehand.steps.movement import RATE_HZ, MovementKind
from surehand.steps.network import STRIDE
from surehand.steps.splicing import spliced

_CLIPS, _CLIP_S = 8, 60
_LEAST_SPLICED, _SPLICED_SHARE = 60, 0.35


class Clips:
    def __init__(self, attempts: Sequence[MarkedAttempt], spec: StepModelSpec) -> None:
        random = np.random.default_rng(0)
        copies = -(-_LEAST_SPLICED // len(attempts))
        splices = [spliced(each, attempts, spec.last_step, random) for each in [*attempts] * copies]
        # A slow attempt shows more, but must not crowd the quick ones out.
        weights = np.sqrt([each.movement.duration_s for each in attempts])
        evenly = np.full(len(splices), _SPLICED_SHARE / len(splices))
        self._shares = np.concatenate([(1 - _SPLICED_SHARE) * weights / weights.sum(), evenly])
        attempts = [*attempts, *splices]
        self._attempts, self._spec = attempts, spec
        self._values = [
            augmentation.upright(each.movement)
            if each.movement.kind != spec.kind
            else each.movement.values
            for each in attempts
        ]

    def batch(self, random: Generator) -> tuple[Singles, Ints]:
        """Features as (clips, samples, features), and classes as (clips, frames)."""
        alike = defaultdict(list)
        for number in random.choice(len(self._attempts), _CLIPS, p=self._shares):
            movement = self._attempts[number].movement
            alike[movement.kind, movement.names].append(self._clip(number, random))
        varied = [
            self._varied(np.stack([values for values, _ in clips]), *layout, random)
            for layout, clips in alike.items()
        ]
        classes = np.stack([classes for clips in alike.values() for _, classes in clips])
        return features_of(self._spec.kind, self._spec.inputs, np.concatenate(varied)), classes

    def _clip(self, number: int, random: Generator) -> tuple[Singles, Ints]:
        """Past the attempt's end, it goes on from the start, as another stitch would."""
        values = self._values[number]
        last = len(values) - 1
        places = (
            augmentation.wandering_times(_CLIP_S * RATE_HZ, random) + random.uniform(0, last)
        ) % last
        before = places.astype(int)
        share = (places - before).astype(np.float32)[:, None, None]
        middles_s = places[STRIDE // 2 :: STRIDE] / RATE_HZ
        return (
            values[before] * (1 - share) + values[before + 1] * share,
            classes_at(self._attempts[number].steps, self._spec.steps, middles_s),
        )

    def _varied(
        self, clips: Singles, kind: MovementKind, names: tuple[str, ...], random: Generator
    ) -> Singles:
        if kind == "signals":
            return augmentation.vary_signals(clips, random)
        clips = augmentation.vary_points(clips, names, random)
        if kind == self._spec.kind:
            return clips
        return augmentation.with_tracking_faults(augmentation.filmed(clips, names, random), random)
