"""An event's dice, in the handfuls in which they were thrown."""

from itertools import groupby
from typing import NamedTuple

from ._position import Json


class Throw(NamedTuple):
    """Dice with a caption: who threw them or what for. `again` starts a tie's next pass."""

    caption: str
    dice: list[Json]
    again: bool = False


def throws(event: Json) -> list[Throw]:
    if event["kind"] == "assigned" and event.get("rolls"):
        return _roll_off(event)
    purposes = groupby(event.get("dice", ()), key=lambda die: die["label"].partition(":")[0])
    return [Throw(purpose.replace("_", " "), list(dice)) for purpose, dice in purposes]


def _roll_off(event: Json) -> list[Throw]:
    dice = iter(event["dice"])
    return [
        Throw(roll["party"], [next(dice) for _ in roll["faces"]], again=turn > 0 and place == 0)
        for turn, rolls in enumerate(event["rolls"])
        for place, roll in enumerate(rolls)
    ]
