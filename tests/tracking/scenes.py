"""Rendered scenes whose motion is known. They show that the method works, not how accurately."""

import numpy as np

from surehand.detector.synthetic.video import FRAME_RATE, HandPath, film


def strokes(places, *, stroke_s=0.8, rest_s=0.4, lead_s=1.0):
    """(frames, 2): a rest, and then a minimum-jerk stroke to each further place."""
    places = np.array(places, float)
    seconds = 2 * lead_s + (len(places) - 1) * (stroke_s + rest_s)
    time_s = np.arange(round(seconds * FRAME_RATE)) / FRAME_RATE
    starts_s = lead_s + np.arange(len(places) - 1) * (stroke_s + rest_s)
    phase = ((time_s[:, None] - starts_s) / stroke_s).clip(0, 1)
    return places[0] + phase**3 * (10 - 15 * phase + 6 * phase**2) @ np.diff(places, axis=0)


def shoot(path, right, left, *others, seed=0, camera=None, every=1, **held):
    """Film `every` so many frames of the paths, and return those frames' true boxes."""
    paths = enumerate([right, left, *others])
    return film(
        path,
        [HandPath(at % 2 == 0, each[::every], **held) for at, each in paths],
        glove=seed,
        rng=np.random.default_rng(seed),
        camera=None if camera is None else camera[::every],
        frame_rate=FRAME_RATE // every,
    )


def crossings(count=10, *, apart=50):
    """The hands trade sides at each stroke, and pass `apart` pixels above each other."""
    right = strokes([((180, 440)[at % 2], 170) for at in range(count + 1)])
    return right, np.add(right * (-1, 1), (620, apart))


def reaches(count=4):
    """Each hand makes `count` strokes on its own side."""
    right = strokes([((210, 190), (110, 130))[at % 2] for at in range(count + 1)])
    left = strokes([((400, 190), (470, 110))[at % 2] for at in range(count + 1)])
    return right, left


def travel(centres):
    return np.linalg.norm(np.diff(centres, axis=0), axis=1).sum()
