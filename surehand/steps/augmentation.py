"""Making a few marked attempts look like many people's, and like any camera's."""

import numpy as np
from numpy.random import Generator
from scipy.spatial.transform import Rotation

from surehand.arrays import Floats, Singles
from surehand.steps.movement import RATE_HZ, Movement, points_of

# Deviations, in radians, in a movement's own unit of length, or of a factor's logarithm.
_TEMPO, _WANDERING_TEMPO = 0.25, 0.3
_STANCE, _GRIP = 0.2, 0.35
_SIZE, _REACH = 0.2, 0.3
_HAND_SHIFT, _SENSOR_SHIFT = 0.15, 0.2
_BOX_DRIFT, _BOX_JITTER = 0.1, 0.02
_CUT_BY_EDGE, _LOSSES_IN_A_CLIP = 0.4, 1


def wandering_times(samples: int, random: Generator) -> Floats:
    """Places in an attempt, counted in samples from 0, at a tempo that wanders."""
    tempo = (
        random.normal(0, _TEMPO) + _WANDERING_TEMPO * _wander(random, (1, samples), every_s=3)[0]
    )
    return np.cumsum(np.exp(tempo))


def vary_signals(clips: Singles, random: Generator) -> Singles:
    """Another hand in the same glove gives other gains and offsets."""
    shape = (len(clips), 1, *clips.shape[2:])
    varied = clips * random.lognormal(0, 0.25, shape) + random.normal(0, 0.3, shape)
    return varied.astype(np.float32)


def vary_points(clips: Singles, names: tuple[str, ...], random: Generator) -> Singles:
    """Another stance, another grip, and sensors that sit a little elsewhere."""
    count, _, _, dimensions = clips.shape
    varied = np.empty_like(clips)
    for hand in points_of(names):
        points = clips[:, :, hand]
        middle = points.mean(axis=2, keepdims=True)
        usual = middle.mean(axis=1, keepdims=True)
        reach = (middle - usual) * _normal(random, 1, _REACH, (count, 1, 1, dimensions))
        shift = _normal(random, 0, _HAND_SHIFT, (count, 1, 1, dimensions))
        # A sensor's offset turns with the hand, so it is a mixture of the hand's own points.
        mixing = np.eye(len(hand), dtype=np.float32) + _normal(
            random, 0, _SENSOR_SHIFT, (count, 1, len(hand), len(hand))
        )
        shape = _turned(mixing @ (points - middle), _GRIP, random)
        varied[:, :, hand] = usual + shift + reach + shape
    size = np.exp(_normal(random, 0, _SIZE, (count, 1, 1, 1)))
    return _turned(varied, _STANCE, random) * size


def upright(movement: Movement) -> Singles:
    """Position sensors' points, with z up. Without fingers to tell by, z is taken to be up."""
    values, hands = movement.values, points_of(movement.names)
    if min(map(len, hands)) < 2:
        return values
    rightward = np.median(values[:, hands[0][0]] - values[:, hands[1][0]], axis=0)
    forward = sum(
        np.median(values[:, each[1:]].mean(axis=1) - values[:, each[0]], axis=0) for each in hands
    )
    up = np.cross(rightward, forward)
    axis = int(np.abs(up).argmax())
    level = np.roll(values, 2 - axis, axis=2)
    return level if up[axis] > 0 else level * np.array([1, -1, -1], np.float32)


def filmed(clips: Singles, names: tuple[str, ...], random: Generator) -> Singles:
    """Upright points as a camera at any bearing, 10 to 89 degrees up, sees the hands' centres."""
    count = len(clips)
    middles = np.stack(
        [
            np.einsum("cspd,cp->csd", clips[:, :, hand], random.dirichlet([3] * len(hand), count))
            for hand in points_of(names)
        ],
        axis=2,
    )
    bearing, rise = random.uniform(0, 2 * np.pi, count), np.radians(random.uniform(10, 89, count))
    towards = np.column_stack(
        [np.cos(rise) * np.cos(bearing), np.cos(rise) * np.sin(bearing), np.sin(rise)]
    )
    right = np.column_stack([-np.sin(bearing), np.cos(bearing), np.zeros(count)])
    down = np.cross(right, towards)
    seen: Singles = (middles @ np.stack([right, down], axis=2)[:, None]).astype(np.float32)
    seen -= seen.mean(axis=(1, 2), keepdims=True)
    size: Singles = np.linalg.norm(seen, axis=3).mean(axis=(1, 2))
    return seen / size[:, None, None, None]


def with_tracking_faults(clips: Singles, random: Generator) -> Singles:
    """Boxes that jitter and change shape, hands that the picture's edge cuts, and lost hands."""
    count, samples = clips.shape[:2]
    strength = random.uniform(0, 1, (2, count, 1, 1, 1))
    faulty = clips + strength[0] * _BOX_DRIFT * _wander(random, clips.shape, every_s=0.7)
    faulty += strength[1] * random.normal(0, _BOX_JITTER, clips.shape)
    for clip in faulty:
        if random.random() < _CUT_BY_EDGE:
            along, sense = random.integers(2), random.choice([-1, 1])
            edge = np.quantile(sense * clip[..., along], random.uniform(0.5, 0.95))
            # The centre of what is still seen of a hand moves half as far as the hand.
            clip[..., along] -= sense * np.maximum(sense * clip[..., along] - edge, 0) / 2
        for _ in range(random.poisson(_LOSSES_IN_A_CLIP)):
            hand, start = random.integers(2), random.integers(samples - 1)
            end = min(start + random.integers(2, 2 * RATE_HZ), samples - 1)
            clip[start : end + 1, hand] = np.linspace(
                clip[start, hand], clip[end, hand], end + 1 - start
            )
    return np.asarray(faulty, np.float32)


def _turned(points: Singles, radians: float, random: Generator) -> Singles:
    count, dimensions = len(points), points.shape[-1]
    axes = random.normal(0, radians, (count, 3)) * [dimensions == 3, dimensions == 3, 1]
    matrices = Rotation.from_rotvec(axes).as_matrix()[:, :dimensions, :dimensions]
    flat = points.reshape(count, -1, dimensions) @ matrices.astype(np.float32)
    return np.reshape(flat, points.shape)


def _normal(random: Generator, mean: float, deviation: float, shape: tuple[int, ...]) -> Singles:
    return random.normal(mean, deviation, shape).astype(np.float32)


def _wander(random: Generator, shape: tuple[int, ...], *, every_s: float) -> Floats:
    """Noise of deviation about 1 that changes slowly along the second axis."""
    place = np.arange(shape[1]) / (every_s * RATE_HZ)
    knots = random.normal(0, 1, (shape[0], int(place[-1]) + 2, *shape[2:]))
    before = place.astype(int)
    share = (place - before).reshape(-1, *[1] * (len(shape) - 2))
    noise: Floats = knots[:, before] * (1 - share) + knots[:, before + 1] * share
    return noise
