"""Teaching a step model from marked attempts."""

from collections.abc import Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from dataclasses import replace
from itertools import count
from threading import Event

from threadpoolctl import threadpool_limits

from surehand.arrays import Singles
from surehand.errors import InputError
from surehand.progress import Progress, ignore_progress
from surehand.steps.clips import Clips
from surehand.steps.grammar import learn_grammar
from surehand.steps.labels import step_names
from surehand.steps.marked import MarkedAttempt
from surehand.steps.model import StepModel, StepModelSpec, can_be_filmed
from surehand.steps.movement import HANDS

MOST_STEPS = 20
BATCHES = 2000
_NETWORKS = 2


def train_step_model(
    attempts: Sequence[MarkedAttempt],
    *,
    for_video: bool = False,
    batches: int = BATCHES,
    progress: Progress = ignore_progress,
) -> StepModel:
    """A model for video also learns from position sensors, as cameras would see them.

    The same attempts always give the same model.
    """
    [model] = train_step_models(
        [attempts], for_video=for_video, networks=_NETWORKS, batches=batches, progress=progress
    )
    return model


def train_step_models(
    sets: Sequence[Sequence[MarkedAttempt]],
    *,
    for_video: bool,
    networks: int,
    batches: int,
    progress: Progress,
) -> list[StepModel]:
    """A model for each set of attempts. Each network has one core, which suits its small size."""
    prepared = [_prepared(attempts, for_video) for attempts in sets]
    import joblib
    import torch

    from surehand.steps.fitting import fit_network

    done, total = count(1), len(sets) * networks * batches

    abandoned = Event()

    def on_batch() -> None:
        if abandoned.is_set():
            raise CancelledError
        progress(next(done) / total)

    def fit(number: int) -> dict[str, Singles]:
        spec, clips = prepared[number // networks]
        return fit_network(
            clips, len(spec.steps) + 1, batches=batches, seed=number, on_batch=on_batch
        )

    # torch's threads may be set only while no other thread is using it.
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with threadpool_limits(1), ThreadPoolExecutor(joblib.cpu_count()) as pool:
            try:
                fitting = [pool.submit(fit, number) for number in range(len(sets) * networks)]
                for each in as_completed(fitting):
                    each.result()
            finally:
                abandoned.set()  # Or an error or Ctrl-C would wait for every network to finish.
    finally:
        torch.set_num_threads(threads)
    fitted = [each.result() for each in fitting]
    return [
        StepModel(spec, fitted[place * networks : (place + 1) * networks])
        for place, (spec, _) in enumerate(prepared)
    ]


def _prepared(attempts: Sequence[MarkedAttempt], for_video: bool) -> tuple[StepModelSpec, Clips]:
    steps = step_names([each.steps for each in attempts])
    if not 2 <= len(steps) <= MOST_STEPS:
        raise InputError(
            f"A model needs 2 to {MOST_STEPS} different steps, and these marks name {len(steps)}."
        )
    if for_video:
        for each in attempts:
            if each.movement.kind != "picture" and not can_be_filmed(each.movement):
                raise InputError(
                    f"{each.name} cannot teach a model for video, which takes videos or position "
                    "sensors on both hands. Leave it out."
                )
    else:
        attempts = _with_shared_inputs(attempts)
    spec = StepModelSpec(
        steps=steps,
        kind="picture" if for_video else attempts[0].movement.kind,
        inputs=HANDS if for_video else attempts[0].movement.names,
        grammar=learn_grammar([(each.steps, each.movement.duration_s) for each in attempts], steps),
    )
    return spec, Clips(attempts, spec)


def _with_shared_inputs(attempts: Sequence[MarkedAttempt]) -> list[MarkedAttempt]:
    first = attempts[0]
    shared = first.movement.names
    for each in attempts:
        if each.movement.kind == "picture":
            raise InputError(f"{each.name} is a video. Train for video, or leave it out.")
        shared = tuple(name for name in shared if name in each.movement.names)
        if not shared:
            raise InputError(
                f"{each.name} has none of the sensors that the files before it share. "
                "Train on the files of one device."
            )
    return [replace(each, movement=each.movement.only(shared)) for each in attempts]
