"""The ways in which a new game can start."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Preset:
    key: str
    label: str
    description: str
    #: The `rules` object of the game's round files.
    rules: Mapping[str, str | bool]
    open_orders: bool = False


_PAGE = {"targeting": "page", "friendly_fire": "hazard"}

PRESETS: Mapping[str, Preset] = {
    preset.key: preset
    for preset in (
        Preset(
            "realm",
            "Magic Realm",
            "Who attacks whom, then every blow: chits, red boxes, armour, wounds and spoils.",
            {**_PAGE, "ambush": True, "blows": "realm"},
        ),
        Preset(
            "d20",
            "Old-school d20",
            "Hit points, armour class and a d20, in one visit a round. Orders are open.",
            {**_PAGE, "ambush": False, "blows": "d20", "luring": False},
            open_orders=True,
        ),
        Preset(
            "none",
            "Assignments only",
            "Who attacks whom, and where stray shots go. You settle the blows yourselves.",
            {**_PAGE, "ambush": True, "blows": "none"},
        ),
    )
}
