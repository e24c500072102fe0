"""The odds, against arithmetic and against the real dice."""

import json
from collections import Counter
from itertools import count
from pathlib import Path

import pytest

from combat.rules import read_round, resolve
from combat.rules.odds import odds, prospects
from combat.rules.round_file import GivenDice
from tests.rules.random_rounds import a_round, for_many_seeds, play

ROUNDS = Path(__file__).parents[2] / "docs" / "rounds"


def sample(name):
    return json.loads((ROUNDS / f"{name}.json").read_text(encoding="utf-8"))


def for_turns(turns):
    counter = count()
    return lambda: next(counter) < turns


def test_pages_first_example_is_exact_and_ignores_the_given_dice():
    found = odds(read_round(sample("ambush")))
    assert found.exact and found.hidden == pytest.approx({"Elf": 25 / 36})
    assert found.assignments["CHQ"] == pytest.approx({"Berserker": 1 / 2, "Elf": 11 / 36 / 6})
    assert found.assignments["C2"]["Elf"] == pytest.approx(11 / 36 / 3)


def test_a_large_round_is_sampled_to_within_a_point():
    names = [f"C{n}" for n in range(8)]
    figures = [{"name": name, "kind": "character"} for name in names]
    figures += [{"name": "Troll", "kind": "monster"}]
    orders = {name: {"targets": ["Troll" if name == "C0" else "C0"]} for name in names}
    found = odds(read_round({"figures": figures, "orders": orders}))
    assert not found.exact
    expected = dict.fromkeys(names, 1 / 16) | {"C0": 1 / 2 + 1 / 16}
    assert found.assignments["Troll"] == pytest.approx(expected, abs=0.01)


@for_many_seeds(3)
def test_prospects_agree_with_the_real_dice(random):
    round_, plays, seen = read_round(a_round(random, friendly_fire="hazard")), 400, Counter()
    for seed in range(plays):
        result = resolve(round_.changed(dice=GivenDice(seed=seed)))
        seen[list(result.assignments.values()).count("C0")] += 1 / plays
        seen["hidden"] += ("C0" in result.hidden) / plays
    found = prospects(round_, "C0", for_turns(300))
    expected = Counter(found.denizens | {"hidden": found.hidden})
    assert all(seen[key] == pytest.approx(expected[key], abs=0.1) for key in {*seen, *expected})


@pytest.mark.parametrize(
    ("edit", "chances"),
    [
        ({}, (0.1, 0.2, 0.7, 0, 0)),
        ({"max_number": 3}, (0, 0, 0, 1, 0)),
        ({"when": "on_me"}, (0, 0, 0, 0, 1)),
    ],
)
def test_a_shots_prospects(edit, chances):
    data = sample("friendly-fire")
    data["orders"]["Cypher"] |= edit
    found = prospects(read_round(data), "Cypher", lambda: True)
    shot = found.shots["Cypher"]
    assert found.exact and found.margin == 0
    assert (shot.enemy, shot.friend, shot.miss, shot.held, shot.no_shot) == pytest.approx(chances)
    assert shot.numbers == pytest.approx({} if shot.no_shot else {4: 1})


def test_a_live_draws_prospects_start_from_what_has_been_seen():
    data = sample("rogues")
    events = play(data | {"pending": {"White Knight": ["target"]}})["events"]
    draft = read_round(data | {"orders": {"White Knight": {"targets": ["R1"]}}})
    found = prospects(draft, "White Knight", lambda: True, events)
    assert found.expected == pytest.approx(1 + 6 / 2)
    assert found.denizens[1] == pytest.approx(1 / 64)


def test_prospects_stop_when_told_and_widen_their_margin():
    found = prospects(read_round(sample("ambush")), "Elf", lambda: False)
    assert (found.exact, found.samples, found.margin) == (False, 1, 1)
