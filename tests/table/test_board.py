"""The table follows a round's stored events."""

import pytest

from combat.reports.board import Pieces, Position, chapters, headline, lay_out, stops, throws
from combat.rules import read_round, resolve
from combat.views.reference_examples import example


def characters(*names):
    return [{"name": name, "kind": "character"} for name in names]


def pieces_of(figures):
    return Pieces(Position({"figures": figures}))


def attackers(position):
    board = lay_out(position, Pieces(position))
    return {sheet.holder.name: [piece.name for piece in sheet.attackers] for sheet in board.sheets}


@pytest.mark.parametrize("targeting", ["page", "standard", "watchful"])
@pytest.mark.parametrize("seed", range(12))
def test_following_the_events_ends_where_the_engine_did(targeting, seed):
    scene = example("showcase").round
    figures = [*scene["figures"], {"name": "L1", "kind": "hireling", "owner": "Amazon"}]
    file = {
        "rules": {"ambush": True, "targeting": targeting},
        "figures": [f | {"world_fades": True} if f["name"] == "Amazon" else f for f in figures],
        "orders": scene["orders"] | {"L1": {"targets": ["R1"]}},
        "dice": {"seed": str(seed)},
    }
    result = resolve(read_round(file)).to_json()
    ended = [event["kind"] for event in result["events"]].index("draw_ended")
    position = Position.after(file, result["events"][:ended])
    assert {name: position.assigned[name] for name in result["assignments"]} == result[
        "assignments"
    ]
    assert position.hidden == set(result["hidden"])


def test_stepping_through_a_round_stops_after_each_chit():
    report = example("ambush")
    events = report.result["events"]
    steps = {
        stop.title: Position.after(report.round, events[: stop.upto]) for stop in stops(events)
    }
    assert [*steps][:5] == ["The scene", "The cup", "Berserker", "Elf", "Company"]
    assert steps["Berserker"].targets == {"Berserker": ["CHQ"]}
    assert attackers(steps["Elf"]) == {"Elf": [], "Berserker": []}
    assert len(attackers(steps["Company"])["Berserker"]) == 7
    assert stops(events)[-1].upto == len(events)


def test_a_later_release_s_event_moves_nothing_and_still_has_a_chapter():
    events = [{"kind": "draw_ended"}, {"kind": "earthquake"}]
    assert Position.after({"figures": characters("Elf")}, events).fates == {}
    assert chapters(events)[-1].stop == 2


def test_the_fallen_are_marked_from_the_blow_that_fells_them():
    file = {
        "rules": {"blows": "d20"},
        "figures": [
            {"name": "Ann", "kind": "character", "hp": 9, "damage": 5, "dexterity": 18},
            {"name": "Rat", "kind": "monster", "hp": 2},
        ],
        "orders": {"Ann": {"targets": ["Rat"]}},
        "dice": {"seed": "s", "rolls": {"attack:Ann": [20]}},
    }
    result = resolve(read_round(file)).to_json()
    fell = [event["kind"] for event in result["events"]].index("fell")
    assert Position.after(file, result["events"][:fell]).fates == {}
    assert Position.after(file, result["events"][: fell + 1]).fates == {"Rat": "dead"}
    outcome = Position.of_result(file, result)
    assert Pieces(outcome).counter("Rat").states == ("dead",)
    assert attackers(outcome) == {"Ann": ["Rat"]}
    assert headline(result) == "Ann faced Rat. Rat died. The combat is over."


def test_magic_realm_s_blows_leave_the_counters_as_the_next_round_has_them():
    met = set()
    for seed in range(20):
        figures = [
            {"name": "Knight", "kind": "character", "counter": "White Knight"},
            {"name": "Dragon", "kind": "monster", "counter": "Tremendous Dragon"},
            {"name": "Ogre", "kind": "monster", "counter": "Ogre"},
        ]
        order = {
            "targets": ["Ogre"],
            "fight": {"chit": "FIGHT H5*", "direction": "swing"},
            "move": {"chit": "MOVE H5*", "direction": "duck"},
        }
        file = {"rules": {"blows": "realm"}, "figures": figures, "orders": {"Knight": order}}
        result = resolve(read_round(file | {"dice": {"seed": str(seed)}})).to_json()
        followed = Pieces(Position.after(file, result["events"]))
        stored = Pieces(Position.of_result(file, result))
        for name in ("Knight", "Dragon", "Ogre"):
            assert followed.counter(name).states == stored.counter(name).states
            met.update(stored.counter(name).states)
    assert {"dead", "red side", "alerted", "1 wound"} <= met


def test_ten_players_get_ten_colours_whatever_their_turn_order():
    names = [f"Player {n}" for n in range(10)]
    forwards, backwards = pieces_of(characters(*names)), pieces_of(characters(*names[::-1]))
    assert len({forwards.colour(name) for name in names}) == 10
    assert all(forwards.chit(name) == backwards.chit(name) for name in names)


def test_a_hireling_wears_its_owner_s_colour():
    pieces = pieces_of([*characters("Elf"), {"name": "R1", "kind": "hireling", "owner": "Elf"}])
    assert pieces.chit("R1") == ("R1", "R1", pieces.colour("Elf"))


@pytest.mark.parametrize(
    ("names", "initials"),
    [
        (["Witch", "Wizard", "White Knight", "Witch King"], ["Wi", "Wz", "WK", "Wt"]),
        (["Éowyn", "宮本武蔵", "किरण", "X", "???"], ["Éo", "宮本", "किर", "X", "?"]),
    ],
)
def test_initials_tell_chits_apart(names, initials):
    pieces = pieces_of(characters(*names))
    assert [pieces.chit(name).initials for name in names] == initials


def test_a_tied_roll_off_shows_each_party_s_dice_in_each_pass():
    file = example("rogues").round
    dice = file["dice"] | {"rolls": {"assign:R2": [5, 1, 2, 5, 3, 3, 6, 1]}}
    events = resolve(read_round(file | {"dice": dice})).to_json()["events"]
    thrown = throws(next(event for event in events if event.get("denizen") == "R2"))
    assert [(t.caption, [die["face"] for die in t.dice], t.again) for t in thrown] == [
        ("Swordsman", [5, 1], False),
        ("White Knight", [2, 5], False),
        ("Swordsman", [3, 3], True),
        ("White Knight", [6, 1], False),
    ]
