"""What a d20 round leaves for the next."""

import pytest

from tests.rules.random_rounds import play

KILLER = {"name": "Orc", "kind": "monster", "hp": 1, "damage": 9, "bonus": 20, "dexterity": 18}


def a_fighter_falls(name="Fighter", **orders):
    figures = [
        {"name": name, "kind": "character", "hp": 1},
        {"name": "Cleric", "kind": "character", "hp": 99, "bonus": 20},
        {"name": "Page", "kind": "hireling", "owner": name},
        KILLER | {"on": name},
    ]
    return play({"rules": {"blows": "d20"}, "figures": figures, "orders": orders})


@pytest.mark.parametrize("name", ["Fighter", "F" * 60])
def test_a_dead_owners_hireling_stands_aside(name):
    result = a_fighter_falls(name)
    assert (result["dead"], result["over"]) == ([name], False)
    assert play(result["next"])["assignments"] == {"Page": None, "Orc": "Cleric"}


def test_a_dead_owners_hireling_does_not_prolong_a_fight_that_is_won():
    result = a_fighter_falls(Cleric={"targets": ["Orc"]})
    assert (result["dead"], result["over"]) == (["Fighter", "Orc"], True)


def test_a_commanded_denizen_loses_a_target_who_hides():
    witch = {"name": "Witch", "kind": "character", "world_fades": True}
    result = play(
        {
            "rules": {"blows": "d20", "targeting": "standard"},
            "figures": [witch, KILLER | {"target": "Witch", "command": "hold"}],
            "dice": {"rolls": {"hide:Witch": [1, 1]}},
        }
    )
    assert play(result["next"])["assignments"] == {"Orc": None}
