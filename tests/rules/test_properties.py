"""What holds for every round."""

import json
import sys
from itertools import combinations_with_replacement, product

import pytest

from combat.reports.story import read_back, tell
from combat.rules import read_round, resolve
from combat.rules.blows import kind_of_blows
from combat.rules.citations import CITATIONS
from combat.rules.friendly_fire import POSITIONS, work_out
from combat.rules.round_file import SIZES
from tests.rules.random_rounds import a_round, a_scene, for_many_seeds, orders_for, play


@for_many_seeds(150)
def test_nobody_hidden_or_absent_is_ever_assigned(random):
    data = a_round(random)
    result = play(data)
    absent = {figure["name"] for figure in data["figures"] if figure.get("absent")}
    assert not set(result["assignments"].values()) & {*result["hidden"], *absent}


@for_many_seeds(150)
def test_natives_attack_only_whom_they_battle(random):
    round_ = read_round(a_round(random))
    result = resolve(round_).to_json()
    guard = set(round_.groups.get("Guard", ()))
    lurers = {
        e["figure"] for e in result["events"] if e["kind"] == "lured" and guard & {*e["denizens"]}
    }
    parties = {*round_.battling.get("Guard", ()), *(round_.by_name[name].chit for name in lurers)}
    provokers = {name for name, targets in result["targets"].items() if guard & {*targets}}
    if round_.rules.targeting == "watchful":
        parties |= provokers
    for native in guard:
        victim = result["assignments"][native]
        if victim and victim != round_.by_name[native].on:
            assert victim in provokers or round_.by_name[victim].chit in parties


@for_many_seeds(100)
def test_a_hireling_under_attack_has_a_target(random):
    result = play(a_round(random))
    attacked = {name for name in result["assignments"].values() if name and name[0] == "H"}
    assert attacked <= set(result["targets"])


@pytest.mark.parametrize("target", SIZES)
def test_one_more_friend_never_lowers_the_number(target):
    kinds = list(product(POSITIONS, ("small", "normal")))
    for count in range(5):
        for friends in combinations_with_replacement(kinds, count):
            number = work_out(friends, target).number
            assert all(
                0 <= number <= work_out((*friends, more), target).number <= 8 for more in kinds
            )


def shuffled(value, random):
    if isinstance(value, dict):
        return {key: shuffled(value[key], random) for key in random.sample(list(value), len(value))}
    return [shuffled(item, random) for item in value] if isinstance(value, list) else value


@for_many_seeds(80)
def test_the_same_file_gives_the_same_text_whatever_the_order_of_its_keys(random):
    data = a_round(random, blows=random.choice(("none", "d20")))
    assert json.dumps(play(data)) == json.dumps(play(shuffled(data, random)))


@for_many_seeds(80)
def test_the_canonical_file_is_the_same_round(random):
    data = a_round(random, blows=random.choice(("none", "d20")))
    round_ = read_round(data)
    assert read_round(round_.to_json()) == round_
    assert play(round_.to_json()) == play(data)


@for_many_seeds(150)
def test_next_is_valid_and_canonical(random):
    following = play(a_round(random))["next"]
    assert read_round(following).to_json() == following
    assert following["round"] == 2 and not {"orders", "calls", "dice", "pending"} & set(following)


@for_many_seeds(60)
def test_the_dice_reported_replay_the_round_under_any_seed(random):
    data = a_round(random, blows=random.choice(("none", "d20")))
    result, rolls = play(data), {}
    for die in (die for event in result["events"] for die in event["dice"]):
        assert die["n"] == len(rolls.setdefault(die["label"], []))
        rolls[die["label"]].append(die["face"])
    again = play(data | {"dice": {"draw": result["draw"], "rolls": rolls}})
    assert all(again[key] == result[key] for key in ("targets", "assignments", "shots", "next"))


@for_many_seeds(60)
def test_a_live_draw_only_ever_adds_events(random):
    data = a_round(random, blows=random.choice(("none", "d20")))
    final, round_ = play(data), read_round(data)
    undecided = {f.name for f in round_.figures if f.kind == "character"}
    while True:
        orders = {
            name: {"lure": order.get("lure")} if round_.by_name[name].chit in undecided else order
            for name, order in data["orders"].items()
        }
        result = play(data | {"orders": orders, "pending": {n: ["target"] for n in undecided}})
        assert result["events"] == final["events"][: len(result["events"])]
        if "waiting" not in result:
            break
        assert set(result) == {"waiting", "events"}
        undecided -= set(result["waiting"])
    assert result == final


@for_many_seeds(100)
def test_every_event_cites_a_rule_and_has_a_sentence(random):
    round_ = read_round(a_round(random, blows=random.choice(("none", "d20"))))
    rules = {*CITATIONS, *(each.id for each in kind_of_blows(round_.rules.blows).citations)}
    lines = tell(resolve(round_).to_json()["events"])
    assert {line.rule for line in lines} <= rules
    orders = [read_back(name, order.to_json()) for name, order in round_.orders.items()]
    for text in [line.text for line in lines] + orders:
        assert text.endswith(".") and "None" not in text and "{" not in text
        assert not {"he", "she", "his", "her", "him"} & set(text.lower().split())


@for_many_seeds(25)
def test_a_d20_combat_is_fought_to_its_end(random):
    scene, hp, dead = a_scene(random, blows="d20"), {}, []
    for _ in range(200):
        dice = {"seed": str(random.random())}
        result = play(scene | {"orders": orders_for(random, scene), "dice": dice})
        fallen = set(dead)
        for event in result["events"]:
            if event["kind"] in ("attack", "shot"):
                assert not fallen & {event.get("attacker"), event.get("shooter"), event["target"]}
            fallen |= {event["figure"]} if event["kind"] == "fell" else set()
        dead += [kill["victim"] for kill in result["kills"]]
        scene = result["next"]
        now = {f["name"]: f["hp"] for f in scene["figures"] if "hp" in f}
        assert all(0 < points <= hp.get(name, 8) for name, points in now.items())
        assert sorted(dead) == sorted(fallen) and not fallen & set(now)
        hp = now
        if result["over"]:
            break
    assert result["over"]
    assert read_round(scene).to_json() == scene


def crowd(size, targeting):
    """Four characters, with hirelings, monsters and natives in proportion."""
    figures = [{"name": f"C{n}", "kind": "character", "hidden": n % 2} for n in range(4)]
    orders = {"C0": {"attack": "spell", "targets": ["Wolves", "Guard"]}}
    for n in range((size - 4) // 3):
        figures += [
            {"name": f"H{n}", "kind": "hireling", "owner": f"C{n % 4}"},
            {"name": f"W{n}", "kind": "monster", "group": "Wolves"},
            {"name": f"G{n}", "kind": "native", "group": "Guard"},
        ]
        orders[f"H{n}"] = {
            "targets": ["Wolves"],
            "when": "engaged",
            "otherwise": [{"targets": ["Guard"]}],
        }
    rules = {"targeting": targeting, "blows": "d20"}
    dice = {"seed": "crowd", "draw": ["C1", "Guard", "C2", "C3", "Wolves", "C0"]}
    return {"rules": rules, "figures": figures, "orders": orders, "dice": dice}


def calls_made(data):
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        play(data)
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize("targeting", ["page", "standard", "watchful"])
def test_work_grows_in_step_with_the_figures(targeting):
    play(crowd(40, targeting))
    assert calls_made(crowd(400, targeting)) < 12 * calls_made(crowd(40, targeting))
