"""Events and orders as sentences."""

import json
from pathlib import Path

import pytest

from combat.reports.story import read_back, tell
from tests.rules.random_rounds import play

ROUNDS = Path(__file__).parents[2] / "docs" / "rounds"


def story(name, **changes):
    data = json.loads((ROUNDS / f"{name}.json").read_text(encoding="utf-8"))
    return [(line.chit, line.rule, line.text) for line in tell(play(data | changes)["events"])]


def test_a_line_has_its_chit_its_rule_and_a_reason():
    lines = story("ambush")
    assert ("Elf", "ambush", "Elf rolls 3 for Ambush and stays hidden.") in lines
    reason = "CHQ attacks Berserker: Berserker placed the last unhidden chit on it."
    assert ("Company", "last-chit", reason) in lines
    assert lines[0][0] is lines[-1][0] is None


def test_a_chit_says_why_earlier_choices_were_skipped():
    order = {
        "targets": ["Elf"],
        "otherwise": [{"targets": ["C1"], "when": "drawn"}, {"targets": ["C2"]}],
    }
    assert story("ambush", orders={"Berserker": order})[2][2] == (
        "Berserker targets C2. Skipped: Elf (hidden) and C1 (its chit is still in the cup)."
    )


def test_a_shot_shows_both_the_worked_and_the_called_number():
    text = story("friendly-fire", calls={"Cypher": 2})[-1][2]
    assert "calls a Friendly Fire Number of 2 (it works out at 4)" in text
    assert "3 − 2 = 1 against 15: a miss" in text


def test_an_event_from_a_later_release_is_still_told():
    [line] = tell([{"kind": "rain_fell", "rule": "weather", "dice": [], "figure": "Elf"}])
    assert line.text == "Rain fell: figure Elf."


@pytest.mark.parametrize(
    ("order", "sentence"),
    [
        ({}, "Elf passes."),
        ({"lure": ["Troll"]}, "Elf lures Troll and picks no target."),
        ({"deed": "Douses the lamp"}, "Elf tries this: “Douses the lamp”."),
        (
            {
                "attack": "missile",
                "targets": ["{C1}"],
                "when": "on_me",
                "otherwise": [{"targets": ["CHQ"]}],
                "max_number": 0,
            },
            (
                "Elf shoots at {C1} if it is attacking Elf; otherwise CHQ. "
                "The shot is held if the Friendly Fire Number is above 0."
            ),
        ),
    ],
)
def test_an_order_is_read_back(order, sentence):
    assert read_back("Elf", order) == sentence
