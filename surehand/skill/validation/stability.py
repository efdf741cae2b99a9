"""Which features a model rests on, and how many of the validation's models agree."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from surehand.glove.analysis.summary import WINDOWS, window_feature
from surehand.skill.inputs import SessionSummary, feature_labels, glove_of
from surehand.skill.models.model import SkillPredictor
from surehand.skill.validation.card import FeatureUse


def feature_uses(
    predictor: SkillPredictor, fold_predictors: Sequence[SkillPredictor], sample: SessionSummary
) -> list[FeatureUse]:
    """Every feature that any model used, the most stable first. `sample` supplies the names."""
    weights = _weights(predictor)
    counts = Counter(feature for each in fold_predictors for feature in _weights(each))
    labels, glove = feature_labels(sample), glove_of(sample)
    places: dict[str, tuple[str | None, int | None]] = {}
    for channel in glove.channels if glove else ():
        for number in range(1, WINDOWS + 1):
            feature = window_feature(channel, number).casefold()
            places[feature] = (channel.name, number)
            labels[feature] = f"{channel.name}, window {number}"
    uses = []
    for feature in sorted({*weights, *counts}, key=lambda f: (-counts[f], -weights.get(f, 0), f)):
        name, window = places.get(feature, (None, None))
        uses.append(
            FeatureUse(
                name=feature,
                label=labels.get(feature, feature),
                share_of_folds=counts[feature] / len(fold_predictors),
                in_model=feature in weights,
                weight=weights.get(feature) if predictor.linear else None,
                channel=name,
                window=window,
            )
        )
    return uses


def _weights(predictor: SkillPredictor) -> dict[str, float]:
    sizes = sum(np.abs(layers[0].weights).sum(axis=1) for layers in predictor.networks)
    shares = zip(predictor.features, sizes / np.sum(sizes), strict=True)
    return {feature: float(share) for feature, share in shares if share > 0}
