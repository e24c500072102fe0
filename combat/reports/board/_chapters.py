"""A round's events cut into chapters: the lures, each chit, the shots, the blows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from ._position import Json

_OPENING, _CUP, _LATE = "Before the draw", "The cup", "After the draw"
_SHOTS, _BLOWS, _END = "Shots into the fight", "Blows", "End of the round"
_PLAYS = "Plays and positions"
_AFTER_THE_DRAW = {
    "chit_placed": _LATE,
    "shot": _SHOTS,
    **dict.fromkeys(("plays_shown", "play_void", "repositioned", "tactics_rolled"), _PLAYS),
    **dict.fromkeys(("weapon_readied", "seized", "chits_paid", "quiet_round"), _END),
    **dict.fromkeys(("battle_joined", "faded_back"), _END),
}


@dataclass(frozen=True)
class Chapter:
    """The events from `start` up to `stop`. `chit` is whose chit they follow, if anyone's."""

    title: str
    chit: str
    start: int
    stop: int


@dataclass(frozen=True)
class Stop:
    """A moment worth stopping at when stepping through a round: after the first `upto` events."""

    upto: int
    title: str


def chapters(events: Sequence[Json]) -> list[Chapter]:
    found: list[Chapter] = []
    for (title, chit), run in groupby(_headings(events)):
        start = found[-1].stop if found else 0
        found.append(Chapter(title, chit, start, start + len(list(run))))
    return found


def stops(events: Sequence[Json]) -> list[Stop]:
    return [Stop(0, "The scene"), *(Stop(each.stop, each.title) for each in chapters(events))]


def _headings(events: Sequence[Json]) -> list[tuple[str, str]]:
    headings: list[tuple[str, str]] = []
    heading, drawing = (_OPENING, ""), True
    for event in events:
        if not drawing:
            heading = _late_heading(event, heading[0]), ""
        elif event["kind"] == "cup_filled":
            heading = _CUP, ""
        elif event["kind"] == "chit_drawn":
            heading = event["chit"], event["chit"]
        drawing = drawing and event["kind"] != "draw_ended"
        headings.append(heading)
    return headings


def _late_heading(event: Json, current: str) -> str:
    if event["kind"] == "hide_roll" and event["cause"] == "round_end":
        return _END
    if event["kind"] == "shot" and current == _BLOWS:
        return _BLOWS
    if event["kind"] in ("hp_changed", "fell", "killed") and current in (_SHOTS, _END):
        return current
    return _AFTER_THE_DRAW.get(event["kind"], _BLOWS)
