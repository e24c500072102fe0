"""The differences between two scenes, as sentences."""

import pytest

from combat.reports.changes import told
from tests.support.games import character, monster

_ELF, _TROLL = character("Elf", hidden=True, missile=True), monster("Troll")


@pytest.mark.parametrize(
    ("changed", "sentences"),
    [
        ({"round": 2, "dice": {"seed": "other"}}, []),
        ({"figures": [_ELF]}, ["Troll is taken out."]),
        ({"figures": [_TROLL, _ELF]}, ["The turn order is Troll, Elf (was Elf, Troll)."]),
        (
            {"figures": [character("Elf", hide_dice=1), _TROLL]},
            [
                "Elf is no longer hidden.",
                "Elf, missile: no (was yes).",
                "Elf, hide dice: 1 (was not set).",
            ],
        ),
        ({"battling": {"Rogues": ["Elf"]}}, ["Rogues: battling Elf (was nobody)."]),
        ({"rules": {"ambush": True}}, ["Rules, ambush: yes (was not set)."]),
        (
            {"rulings": {"Elf": {"out": ["Troll"]}}},
            ["The ruling on Elf is now: out Troll (was: not set)."],
        ),
    ],
)
def test_each_difference_is_told(changed, sentences):
    before = {"figures": [_ELF, _TROLL]}
    assert told(before, before | changed) == sentences
