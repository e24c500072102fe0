"""Figures whose values a moderator has changed, or made by hand."""

import re

import pytest

from combat.rules import RoundError, read_figure, read_round
from tests.realm_blows.scenes import after, events, figure, play, plays, scene

HERO = {
    "name": "Hero",
    "kind": "character",
    "vulnerability": "medium",
    "chits": "fight m3; move m4*",
    "weapon": {"name": "Pike", "weight": "M", "length": 11, "unalerted": {"stars": 2}},
    "armour": ["shield", {"name": "Cloak", "toughness": "L", "protects": ["swing"]}],
    "horse": {"name": "Mule", "vulnerability": "H", "walk": "h6", "gallop": "H5"},
}
BEAST = {
    "name": "Beast",
    "kind": "monster",
    "vulnerability": "T",
    "light": {"harm": "L", "time": 2, "move": 4},
    "bounty": {"fame": 3},
    "on": "Hero",
}


def test_figures_made_by_hand_fight():
    result = play([HERO, BEAST], {"Hero": plays("Beast", "FIGHT M3 swing")})
    assert [(kill["victim"], kill["fame"]) for kill in result["kills"]] == [("Beast", 3)]


def test_such_a_round_survives_being_written_out():
    round_ = read_round(scene([HERO, BEAST]))
    assert read_round(round_.to_json()) == round_


def test_one_value_of_a_listed_item_can_be_changed():
    sword = {"name": "short sword", "unalerted": {"time": 1}}
    result = play(
        [figure("Amazon", weapon=sword), figure("C1")], {"Amazon": plays("C1", "FIGHT M5 swing")}
    )
    assert events(result, "hit", "weapon", "time", "length")[0] == ("Short Sword", 1, 3)
    assert after(result, "Amazon")["weapon"] == sword | {"name": "Short Sword"}


def test_a_character_shoots_if_the_weapon_does():
    assert read_figure(figure("Dwarf", weapon="Crossbow"), "realm")["missile"] is True
    assert read_figure(figure("Elf", missile=True, weapon="Staff"), "realm")["missile"] is False


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"name": "Elf", "kind": "character"}, 'give "counter": "Elf", or "vulnerability" and'),
        ({"name": "Thing", "kind": "monster", "vulnerability": "M"}, 'a "light" side'),
        (figure("Elf", weapon="Lihgt Bow"), 'weapon: no weapon called "Lihgt Bow"; did you mean'),
        (figure("Elf", weapon={"name": "Sling", "weight": "L"}), "give its length, unalerted"),
        (figure("Elf", weapon={"name": "Mace", "weight": "X"}), 'weapon.weight: "X" is not one'),
        (figure("Elf", horse=7), "horse: expected true or false"),
        (figure("Elf", chits=["JUMP M4"]), 'chits[0]: "JUMP M4" is no chit'),
        (figure("Elf", wounded=["MOVE M4"], fatigued=["MOVE M4"]), "has no MOVE M4 left"),
        (figure("Elf", enchanted=["MAGIC VII3*"]), "gives no colour"),
        (figure("Dwarf", damaged=["Helmt"]), 'did you mean "Helmet"?'),
        (figure("Dwarf", side="dark"), "this key is for denizens"),
        (figure("Ogre", alerted=True), "this key is for characters"),
        (figure("Ogre", side="red"), "has no red side"),
    ],
)
def test_a_figure_that_cannot_fight_is_refused_with_the_cause(bad, message):
    with pytest.raises(RoundError, match=re.escape(message)):
        read_round(scene([bad]))


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ({"action": "cast"}, "name the spell"),
        ({"charge": "Ogre"}, "nobody else can be charged"),
        ({"action_chit": "MOVE M4"}, "name the action"),
        ({"spell": "Lightning Bolt", "targets": ["Ogre", "Imp"]}, "takes one target, not 2"),
        ({"boxes": {"Orge/part": 1}}, 'did you mean "Ogre"?'),
        ({"side": "dark"}, "whose orders don't have this key"),
    ],
)
def test_an_order_that_makes_no_sense_is_refused_with_the_cause(order, message):
    with pytest.raises(RoundError, match=re.escape(message)):
        read_round(scene([figure("Wizard"), figure("Ogre"), figure("Imp")], {"Wizard": order}))
