from dataclasses import replace

import pytest

from surehand import InputError
from surehand.glove import Channel
from surehand.steps import (
    BATCHES,
    MarkedAttempt,
    evaluate_step_model,
    find_steps,
    held_out_models,
    movement_of_recording,
    train_step_model,
)
from surehand.steps.training import train_step_models
from tests.steps.stitching import stitching

BENDS = tuple(Channel(name=f"bend_{number}", kind="bend") for number in range(12))


def attempt(seed, channels=None):
    recording, steps = stitching(seed)
    recording = replace(recording, channels=channels or recording.channels)
    return MarkedAttempt(f"{seed}.csv", f"person {seed}", movement_of_recording(recording), steps)


@pytest.mark.parametrize(
    ("channels", "for_video"), [(None, True), (BENDS, False)], ids=["video", "bends"]
)
def test_steps_are_learnt_for_video_and_for_a_glove_without_positions(channels, for_video):
    *taught, unseen = (attempt(seed, channels) for seed in range(4))
    [model] = train_step_models(
        [taught], for_video=for_video, networks=1, batches=40, progress=lambda _: None
    )
    scores = evaluate_step_model(model, [unseen])
    assert (scores.accuracy > 0.8, scores.ends) == (True, 1)


def test_a_held_out_model_has_not_seen_its_person():
    usual, other = attempt(0), attempt(1)
    renamed = replace(
        other, steps=[each.model_copy(update={"step": each.step.upper()}) for each in other.steps]
    )
    models = held_out_models([usual, renamed], batches=1)
    assert [models[each.subject].spec.last_step for each in (usual, other)] == ["CUT", "cut"]


def test_files_that_a_model_cannot_read_get_the_reason():
    sensors, bends = attempt(0), attempt(1, BENDS)
    with pytest.raises(InputError, match=r"1\.csv has none of the sensors"):
        train_step_model([sensors, bends])
    with pytest.raises(InputError, match=r"1\.csv cannot teach a model for video"):
        train_step_model([sensors, bends], for_video=True)
    model = train_step_model([sensors], batches=1)
    with pytest.raises(InputError, match="taught for position sensors"):
        find_steps(model, bends.movement)
    with pytest.raises(InputError, match="missing or dead here: non-dominant index"):
        find_steps(model, sensors.movement.only(sensors.movement.names[:3]))


def test_an_interruption_ends_the_training_of_every_network():
    shares = []

    def interrupt_once(share):
        shares.append(share)
        if share == 4 / (2 * BATCHES):
            raise TimeoutError

    with pytest.raises(TimeoutError):
        train_step_model([attempt(0)], progress=interrupt_once)
    assert max(shares) < 0.25
