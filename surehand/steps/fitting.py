"""Fitting one network, on one core. Only this module of the package imports torch."""

from collections.abc import Callable, Iterable

import numpy as np
import torch

from surehand.arrays import Singles
from surehand.steps.clips import Clips
from surehand.steps.network import initial_weights, logits_of

_ADAM_RATE, _MUON_RATE, _DECAY = 4e-3, 0.02, 0.05
_DROPOUT = 0.2
_RARITY = 0.3
"""A step counts this power of how rare it is, or short ones such as the cut would be missed."""


def fit_network(
    clips: Clips, classes: int, *, batches: int, seed: int, on_batch: Callable[[], None]
) -> dict[str, Singles]:
    random = np.random.default_rng(seed)
    features, truth = map(
        np.concatenate, zip(*(clips.batch(random) for _ in range(16)), strict=True)
    )
    fixed = {"centre": features.mean(axis=(0, 1)), "spread": features.std(axis=(0, 1)) + 1e-3}
    worth = torch.tensor((np.bincount(truth.ravel(), minlength=classes) + 20.0) ** -_RARITY).float()
    learnt = {
        name: torch.tensor(values, requires_grad=True)
        for name, values in initial_weights(features.shape[2], classes, random).items()
    }
    weights = learnt | {name: torch.tensor(values) for name, values in fixed.items()}
    hidden = {name for name, each in learnt.items() if each.ndim == 2 and name != "head"}
    muon = _Muon(each for name, each in learnt.items() if name in hidden)
    adam = torch.optim.AdamW(
        [each for name, each in learnt.items() if name not in hidden],
        weight_decay=_DECAY,
        fused=True,
    )

    def dropout(values: torch.Tensor) -> torch.Tensor:
        """Of whole channels, since neighbouring frames would stand in for a dropped one."""
        kept = random.random((len(values), 1, values.shape[2]), np.float32) > _DROPOUT
        return values * torch.from_numpy(kept / np.float32(1 - _DROPOUT))

    for batch in range(batches):
        share = batch / batches
        pace = min(0.02 + share / 0.05, 1, (1 - share) / 0.7)
        features, truth = clips.batch(random)
        logits = logits_of(torch, weights, torch.from_numpy(features), dropout)
        loss = torch.nn.functional.cross_entropy(
            logits.flatten(0, 1), torch.from_numpy(truth).flatten(), worth, label_smoothing=0.02
        )
        for each in learnt.values():
            each.grad = None
        loss.backward()
        torch.nn.utils.clip_grad_norm_(learnt.values(), 1, foreach=True)
        adam.param_groups[0]["lr"] = _ADAM_RATE * pace
        adam.step()
        muon.step(_MUON_RATE * pace)
        on_batch()
    return {name: each.detach().numpy() for name, each in weights.items()}


class _Muon:
    """Momentum, made orthogonal by Newton-Schulz iteration (Jordan et al. 2024).

    torch's own works in bfloat16, one matrix at a time, which on most processors takes as long as
    the whole batch.
    """

    def __init__(self, matrices: Iterable[torch.Tensor]) -> None:
        self._by_shape: dict[torch.Size, list[torch.Tensor]] = {}
        for matrix in matrices:
            self._by_shape.setdefault(matrix.shape, []).append(matrix)
        self._momenta = [torch.zeros(len(each), *shape) for shape, each in self._by_shape.items()]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for matrices, momentum in zip(self._by_shape.values(), self._momenta, strict=True):
            gradient = torch.stack([each.grad for each in matrices if each.grad is not None])
            change = (0.9 * momentum.mul_(0.9).add_(gradient) + gradient).mT
            change = change / (change.norm(dim=(1, 2), keepdim=True) + 1e-7)
            for _ in range(5):
                gram = change @ change.mT
                change = 3.4445 * change + (2.0315 * gram @ gram - 4.775 * gram) @ change
            for matrix, own in zip(matrices, change.mT, strict=True):
                matrix.mul_(1 - rate * _DECAY).sub_(own, alpha=rate)
