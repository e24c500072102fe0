"""What the site asks of the engine around a round: edits, choices and the calculator."""

import pytest

from combat.rules import RoundError, choices, read_round
from combat.rules.aftermath import strike_off, with_rules
from combat.rules.blows import overnight
from combat.rules.calculator import assess
from tests.rules.random_rounds import a_scene, for_many_seeds, play

SCENE = {
    "figures": [
        {"name": "Amazon", "kind": "character"},
        {"name": "G1", "kind": "hireling", "owner": "Amazon", "group": "Guard", "hidden": True},
        {"name": "Pet", "kind": "hireling", "owner": "Amazon"},
        {"name": "Elf", "kind": "character", "hidden": True},
        {"name": "GHQ", "kind": "native", "group": "Guard", "on": "Amazon"},
    ],
    "battling": {"Guard": ["Amazon", "Elf"]},
    "calls": {"Amazon": 3, "Pet": 2, "Elf": 4},
}


def test_a_dead_owners_hirelings_become_denizens():
    assert strike_off(SCENE, ["amazon"]) == {
        "format": 1,
        "figures": [
            {"name": "G1", "kind": "native", "group": "Guard"},
            {"name": "Pet", "kind": "monster"},
            {"name": "Elf", "kind": "character", "hidden": True},
            {"name": "GHQ", "kind": "native", "group": "Guard"},
        ],
        "battling": {"Guard": ["Elf"]},
        "calls": {"Elf": 4},
    }


def test_an_owner_who_fled_is_absent_until_the_last_hireling_goes():
    scene = strike_off(SCENE, ["Amazon"], fled=True)
    assert scene["figures"][0] == {"name": "Amazon", "kind": "character", "absent": True}
    assert scene["battling"] == SCENE["battling"] and "on" not in scene["figures"][-1]
    assert [f["name"] for f in strike_off(scene, ["G1", "Pet"])["figures"]] == ["Elf", "GHQ"]


def test_a_group_with_nobody_left_battles_nobody():
    assert "battling" not in strike_off(SCENE, ["GHQ"])


def test_an_unknown_name_is_not_struck_off():
    with pytest.raises(RoundError, match='did you mean "Amazon"'):
        strike_off(SCENE, ["Amazn"])


@for_many_seeds(80)
def test_any_edit_leaves_a_valid_scene(random):
    scene = a_scene(random)
    names = [figure["name"] for figure in scene["figures"] if random.random() < 0.3]
    for edited in (strike_off(scene, names), strike_off(scene, names, fled=True)):
        assert read_round(edited).to_json() == edited


def test_changing_the_kind_of_blows_drops_its_keys():
    scene = {"rules": {"blows": "d20"}, "figures": [{"name": "Orc", "kind": "monster", "hp": 4}]}
    assert with_rules(scene, {"blows": "d20", "ambush": True})["figures"] == scene["figures"]
    assert with_rules(scene, {}) == {"format": 1, "figures": [{"name": "Orc", "kind": "monster"}]}


def test_wounds_last_overnight_and_hiding_does_not():
    hurt = {"name": "Elf", "kind": "character", "hp": 2, "max_hp": 6}
    assert overnight(hurt | {"hidden": True, "from": "rear"}, {"blows": "d20"}) == hurt
    assert overnight(hurt, {}) == {"name": "Elf", "kind": "character"}


def test_choices_leave_out_ones_own_party_and_mark_the_hidden():
    round_ = read_round(SCENE)
    assert choices.targets(round_, "Pet") == [
        choices.Target("Elf", True),
        choices.Target("GHQ", False),
    ]
    assert choices.lures(round_, "Elf") == ["GHQ"]
    assert choices.lures(read_round(SCENE | {"rules": {"luring": False}}), "Elf") == []


def test_a_standing_order_strikes_an_attacker_among_any_number_of_groups():
    monsters = [{"name": f"M{n}", "kind": "monster"} for n in range(40)]
    monsters[-1]["on"] = "Elf"
    scene = {"figures": [{"name": "Elf", "kind": "character"}, *monsters]}
    orders = choices.standing_order(read_round(scene), "Elf")
    assert play(scene | {"orders": orders})["targets"] == {"Elf": ["M39"]}


@for_many_seeds(60)
def test_a_standing_order_is_valid_and_starts_no_fight(random):
    scene, orders = a_scene(random), {}
    for name in (figure["name"] for figure in scene["figures"] if figure["kind"] == "character"):
        orders |= choices.standing_order(read_round(scene), name)
    result = play(scene | {"orders": orders, "dice": {"seed": "standing"}})
    assert all(
        result["assignments"][target] == name for name, [target] in result["targets"].items()
    )


def test_the_calculator_gives_the_number_its_arithmetic_and_the_odds():
    shot = assess([("between", "normal"), ("between", "small"), ("left", "large")], "large", 15, 1)
    assert [step.value for step in shot.working.steps] == [6, 4, 2, 4]
    assert shot.odds == {"hit": 0.15, "friend": 0.2, "miss": 0.65}
    assert [shot.outcome(roll) for roll in (4, 5, 18)] == ["friend", "miss", "hit"]
    assert assess([], called=5).odds == {"clear": 1, "friend": 0}
    with pytest.raises(RoundError, match='did you mean "beyond"'):
        assess([("beyon", "small")])
