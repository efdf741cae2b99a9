"""Which sensors a hand's figures come from. What a sensor is decides it, and never its column."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from surehand.glove import column_names
from surehand.glove.analysis.dead_sensors import dead_columns
from surehand.glove.channels import PLACES, VECTORS, Channel, ChannelKind
from surehand.glove.name_tokens import in_natural_order
from surehand.glove.recording import Signals
from surehand.glove.sensors import best_evidence, measured_kinds, vectors_of

HandColumns = dict[ChannelKind, list[int]]

_ALL_COUNT: tuple[ChannelKind, ...] = ("bend", "other")


@dataclass(frozen=True)
class LeadSensors:
    hands: list[HandColumns]
    """The dominant one first, each with its best live sensor of every kind, and all its bends."""
    needed: frozenset[int]
    """Columns whose fault spoils a figure: those it comes from, or would, with none to stand in."""
    dead: frozenset[int]
    lost: tuple[str, ...]
    """The casefolded names of the channels that would lead if they worked and were not ignored."""
    complete: bool
    """False if a hand has no live sensor, or only poorer ones than the other hand."""

    @property
    def columns(self) -> list[int]:
        return sorted(column for hand in self.hands for own in hand.values() for column in own)


def choose_leads(recordings: Sequence[Signals], *, left_handed: bool = False) -> LeadSensors:
    """For recordings with the same channels. A sensor must live in all of them."""
    channels = recordings[0].channels
    dead = frozenset().union(*map(dead_columns, recordings))
    hands = [_best(channels, own, dead) for own in _by_hand(channels, left_handed)]
    needed = {column for hand in hands for column in _leading(channels, hand)}
    for own, hand in zip(_by_hand(channels, left_handed), hands, strict=True):
        for column in _leading(channels, _best(channels, own, ())):
            kind = channels[column].kind
            # A glove that is not tracked in the room gives its origin as the hand's position.
            is_origin = kind == "position" and any(each in hand for each in ("bend", "gyroscope"))
            if kind in _ALL_COUNT or not (kind in hand or is_origin):
                needed.add(column)

    whole = [*channels, *recordings[0].ignored]
    wanted = {
        column
        for own in _by_hand(whole, left_handed)
        for column in _leading(whole, _best(whole, own, ()))
    }
    lost = sorted(whole[column].name.casefold() for column in wanted - (needed - dead))
    evidence = {tuple(best_evidence(hand)[:1]) for hand in hands}
    complete = all(hands) and (len(evidence) == 1 or not needed & dead)
    return LeadSensors(hands, frozenset(needed), dead, tuple(lost), complete)


def _by_hand(channels: Sequence[Channel], left_handed: bool) -> list[list[int]]:
    columns = range(len(channels))
    if not {"left", "right"} <= {channel.side for channel in channels}:
        return [list(columns)]
    other = "right" if left_handed else "left"
    return [
        [c for c in columns if (channels[c].side == other) == is_other]
        for is_other in (False, True)
    ]


def _best(channels: Sequence[Channel], columns: list[int], dead: Collection[int]) -> HandColumns:
    columns = sorted(columns, key=lambda column: standing(channels[column]))
    sensors: dict[ChannelKind, list[list[int]]] = defaultdict(list)
    for vector in vectors_of([channels[column] for column in columns]):
        sensors[channels[columns[vector[0]]].kind].append([columns[each] for each in vector])
    hand: HandColumns = {}
    for kind, candidates in sensors.items():
        if kind in _ALL_COUNT:
            chosen = [column for each in candidates for column in each]
        else:
            chosen = min(candidates, key=lambda each: sum(c in dead for c in each) / len(each))
        if kind == "orientation":
            sensor = channels[chosen[0]].sensor
            chosen = [c for each in candidates for c in each if channels[c].sensor == sensor]
        if kind in VECTORS:
            chosen = sorted(chosen, key=lambda column: channels[column].axis or "")[:3]
        if live := [column for column in chosen if column not in dead]:
            hand[kind] = live[:1] if kind == "gripper" else live
    return hand


def standing(channel: Channel) -> tuple[object, ...]:
    """A sort key: the wrist or hand first and fingers last, and then by name."""
    place = channel.place or (None if channel.sensor else column_names.place_named(channel.name))
    rank = len(PLACES) + 1 if channel.finger else PLACES.index(place) if place else len(PLACES)
    names = (channel.sensor or "", column_names.without_axis(channel.name), channel.name)
    return channel.side is None, rank, *map(in_natural_order, names)


def _leading(channels: Sequence[Channel], hand: HandColumns) -> list[int]:
    """A steady thermometer is no fault; a column that may be a finger is."""
    return [
        column
        for kind in measured_kinds(hand)
        for column in hand.get(kind, ())
        if kind != "other" or channels[column].name.startswith("column_")
    ]
