"""Tracks cut into fifths of a second, each with what it is worth as one of the subject's hands."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from surehand.arrays import Singles
from surehand.geometry.boxes import CONFIDENT, Boxes, areas, centres
from surehand.tracking.background import FAMILIAR
from surehand.tracking.tracklets import Tracklets

SLOT_S = 0.2
MEMORY_SLOTS = 5
"""How long a track that has ended still says where its hand was."""

CARRIED_TRUST = 0.08
LEAST_EVIDENCE_S = 0.03
"""Confidence times seconds. A track with less, such as one faint box, is worth next to nothing."""
SURE = 0.4
"""Above this confidence, more adds little: a clearer hand is no likelier to be the subject's."""
STILL_REACH = 0.5
STILL_DISCOUNT = 0.5
"""Off the confidence of what never moves, such as a hand drawn on paper."""


@dataclass(frozen=True, eq=False)
class Candidates:
    """One entry for each track in each slot, in order of track and then of slot."""

    of_row: NDArray[np.int32]
    """The entry that each row of the tracklets went into."""
    slot: NDArray[np.int32]
    track: NDArray[np.int32]
    xyxy: Boxes
    """The mean box, with both axes in the picture's heights."""
    confidence: Singles
    worth: Singles
    """In seconds of a certain detection."""
    age: NDArray[np.int32]
    """Slots since the track ended, or 0."""

    @property
    def place(self) -> NDArray[np.complex64]:
        return np.ascontiguousarray(centres(self.xyxy)).view(np.complex64)[:, 0]

    @property
    def size(self) -> Singles:
        return np.sqrt(np.maximum(areas(self.xyxy), 1e-4))


def candidates(tracklets: Tracklets) -> Candidates:
    rows = tracklets.rows
    # Slots without a frame are skipped, so that a track is unbroken at any frame rate.
    slots = np.unique((tracklets.time_s + 1e-4) // SLOT_S, return_inverse=True)[1].astype(np.int32)
    tracks = np.unique(rows["track"], return_inverse=True)[1].astype(np.int32)
    first, last = np.full(tracks.max() + 1, slots[-1]), np.zeros(tracks.max() + 1, np.int32)
    np.minimum.at(first, tracks, slots[rows["frame"]])
    np.maximum.at(last, tracks, slots[rows["frame"]])
    counts = np.minimum(last + MEMORY_SLOTS, slots[-1]) - first + 1
    offsets = (np.cumsum(counts) - counts - first).astype(np.int32)
    of_row = offsets[tracks] + slots[rows["frame"]]
    track = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
    slot = np.arange(len(track), dtype=np.int32) - offsets[track]

    def total(values: NDArray[np.floating]) -> Singles:
        return np.bincount(of_row, values, len(track)).astype(np.float32)

    seconds = np.gradient(tracklets.time_s).astype(np.float32)[rows["frame"]]
    seen_s = np.maximum(total(seconds), 1e-9)
    latest = np.maximum.accumulate(np.where(seen_s > 1e-9, np.arange(len(track)), 0))
    corners = np.column_stack([total(seconds * corner) / seen_s for corner in rows["xyxy"].T])
    xyxy = (corners[latest] * ([tracklets.aspect, 1] * 2)).astype(np.float32)
    confidence = (total(seconds * rows["confidence"]) / seen_s).astype(np.float32)
    worth = total(seconds * (CARRIED_TRUST + 0.8 * np.tanh(rows["confidence"] / SURE)))
    evidence_s = np.bincount(tracks, seconds * rows["confidence"])[track]
    worth *= np.tanh(evidence_s / LEAST_EVIDENCE_S) ** 2
    familiar = np.bincount(tracks, rows["novelty"] < FAMILIAR) > np.bincount(
        tracks, rows["novelty"] >= FAMILIAR
    )
    still = (familiar & (_reach(track, xyxy, confidence) < STILL_REACH))[track]
    worth[still] = np.maximum(confidence - STILL_DISCOUNT, 0)[still] * seen_s[still]
    return Candidates(of_row, slot, track, xyxy, confidence, worth, slot - slot[latest])


def _reach(track: NDArray[np.int32], xyxy: Boxes, confidence: Singles) -> Singles:
    """How far apart each track was confidently seen, in its own sizes."""
    starts = np.flatnonzero(np.diff(track, prepend=-1))
    places = np.where(confidence[:, None] >= CONFIDENT, centres(xyxy), np.nan)
    extent = np.fmax.reduceat(places, starts) - np.fmin.reduceat(places, starts)
    size = np.sqrt(np.maximum.reduceat(areas(xyxy), starts))
    return np.asarray(np.nan_to_num(extent.max(axis=1)) / np.maximum(size, 0.01), np.float32)
