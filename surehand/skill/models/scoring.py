"""One session's score from a trained model, or the reason why it gets none."""

import numpy as np

from surehand.arrays import Floats
from surehand.glove.analysis.summary import GloveSummary
from surehand.motion.basis import LENGTHS
from surehand.skill.examples import features_of
from surehand.skill.inputs import (
    INPUT_NAMES,
    SessionSummary,
    glove_of,
    kind_of,
    source_of,
    video_of,
)
from surehand.skill.models.model import FittedModel, SkillPredictor, SkillScore
from surehand.skill.models.signature import unfamiliarity
from surehand.skill.models.video_signature import video_unfamiliarity

_FARTHEST_SPREADS = 6
_MOST_MISSING = 0.25


def score_session(model: FittedModel, summary: SessionSummary, *, subject: str) -> SkillScore:
    """A training subject is scored by the validation's model that never saw them."""
    fold = model.fold_of_subject.get(subject)
    predictor = model.predictor if fold is None else model.fold_predictors[fold]
    withheld = _refusal(model, predictor, summary)
    value, level, probabilities = None, None, {}
    if withheld is None:
        output = predictor.predict(_inputs(model, predictor, summary))[0]
        if model.rating_range:
            value = float(np.clip(output[0], *model.rating_range))
        else:
            value = float(np.clip(output @ np.linspace(0, 1, len(output)), 0, 1))
            level = model.levels[output.argmax()]
            probabilities = dict(zip(model.levels, output.tolist(), strict=True))
    return SkillScore(
        value=value,
        input_kind=model.input_kind,
        target=model.target,
        level=level,
        probabilities=probabilities,
        held_out=fold is not None,
        withheld=withheld,
        time_only=predictor.time_only,
    )


def _inputs(model: FittedModel, predictor: SkillPredictor, summary: SessionSummary) -> Floats:
    """A figure that is unlike the model's counts as missing."""
    features = features_of(summary, model.recipe)
    for name in predictor.features:
        if model.why_unlike(*source_of(summary, name)):
            features = features | {name.casefold(): np.nan}
    return np.array([[features.get(name.casefold(), np.nan) for name in predictor.features]])


def _refusal(model: FittedModel, predictor: SkillPredictor, summary: SessionSummary) -> str | None:
    if kind_of(summary) != model.input_kind:
        return f"The model scores from {INPUT_NAMES[model.input_kind]}."
    if summary.unscorable:
        return summary.unscorable
    for feature in predictor.features:
        measure, basis = source_of(summary, feature)
        # Most videos are from a view of their own, and are scored without their lengths.
        can_do_without = basis.source == "video" and measure in LENGTHS
        if (because := model.why_unlike(measure, basis)) and not can_do_without:
            return (
                "This session's figures cannot be compared with those that the model learnt from, "
                f"because {because}. Train a model on sessions like this one."
            )
    glove, video = glove_of(summary), video_of(summary)
    if glove and (reason := _glove_refusal(model, predictor, glove)):
        return reason
    if video and model.video_signature:
        return video_unfamiliarity(model.video_signature, video)
    return None


def _glove_refusal(
    model: FittedModel, predictor: SkillPredictor, summary: GloveSummary
) -> str | None:
    assert model.signature, "A model that learnt from a glove has one."
    if model.recipe == "paper":
        inputs = _inputs(model, predictor, summary)
        if np.isnan(inputs).mean() > _MOST_MISSING:
            return "The model rests on sensors that are faulty or ignored here. Check them."
        # The paper's features are raw readings, so they mean nothing on another scale.
        distances = np.abs(predictor.standardise(inputs))
        if np.median(distances) > _FARTHEST_SPREADS:
            return (
                "The sensors read far outside the range that the model learnt from. "
                "Check the glove's calibration, or use a model of the default recipe."
            )
    return unfamiliarity(model.signature, summary, same_glove=summary.layout == model.layout)
