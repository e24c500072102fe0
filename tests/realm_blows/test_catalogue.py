"""The one-pick lists and the presets."""

import pytest

from combat.catalogue import TILES, picks
from combat.catalogue.presets import PRESETS
from combat.rules import read_round


def everything_twice():
    figures = []
    for pick in (picks.CHARACTER_PICKS + picks.GROUP_PICKS + picks.STACK_PICKS) * 2:
        figures += picks.figures(pick.key, picks.names_in_use(figures))
    for pick in picks.HIRELING_PICKS:
        figures.append(picks.hireling(pick.key, "Elf", picks.names_in_use(figures)))
    return figures


@pytest.mark.parametrize("preset", ["realm", "none"])
def test_every_pick_fits_into_one_scene_twice(preset):
    figures = everything_twice()
    round_ = read_round({"rules": PRESETS[preset].rules, "figures": figures})
    assert len(round_.figures) == len(figures)
    assert len(round_.groups) == 2 * len(picks.GROUP_PICKS + picks.STACK_PICKS)


def test_the_lists_hold_the_games_pieces():
    assert (len(picks.CHARACTER_PICKS), len(picks.GROUP_PICKS), len(TILES)) == (16, 9, 20)
    assert [wolf["counter"] for wolf in picks.figures("6 Wolves")] == ["Wolf A"] * 3 + [
        "Wolf B"
    ] * 3


@pytest.mark.parametrize(
    ("key", "size"),
    [
        ("Dwarf", "small"),
        ("2 Ogres", "large"),
        ("Giant Bat", "small"),
        ("Heavy Dragon", "large"),
        ("Tremendous Dragon", "dragon"),
        ("Octopus", "giant"),
        ("2 Ghosts", "normal"),
    ],
)
def test_sizes(key, size):
    assert picks.figures(key)[0].get("size", "normal") == size


@pytest.mark.parametrize(
    ("tile", "terrain", "with_one_die"),
    [
        ("Caves", "cave", ["Dwarf", "Druid"]),
        ("deep woods", "woods", ["Woods Girl", "Druid"]),
        ("Dark Valley", "woods", ["Druid"]),
        ("Our own map", "mountain", ["Druid"]),
    ],
)
def test_a_clearing_sets_who_hides_with_one_die(tile, terrain, with_one_die):
    party = {"figures": [picks.character(name) for name in ("Dwarf", "Woods Girl", "Druid", "Elf")]}
    scene = picks.in_clearing(picks.in_clearing(party, "Oak Woods", "cave"), tile, terrain)
    assert [each["name"] for each in scene["figures"] if each.get("hide_dice") == 1] == with_one_die
    assert read_round(scene).terrain == terrain
