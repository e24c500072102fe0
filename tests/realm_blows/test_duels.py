"""300 one-round duels, with the outcomes that RealmSpeak 1.2.6.4 computed for them."""

import json
from pathlib import Path

import pytest

from combat.rules import read_round, resolve

DUELS = [
    json.loads(line) for line in Path(__file__).with_name("duels.jsonl").read_text().splitlines()
]


@pytest.mark.parametrize("duel", DUELS, ids=lambda duel: duel["name"])
def test_the_duel_ends_as_it_does_in_realmspeak(duel):
    result = resolve(read_round(duel["round"])).to_json()
    figures = result["next"]["figures"]
    after = {
        "alerted": [figure["name"] for figure in figures if figure.get("alerted")],
        "red": [figure["name"] for figure in figures if figure.get("side") == "red"],
    }
    result["after"] = {key: after[key] for key in duel["expect"].get("after", ())}
    assert {key: result[key] for key in duel["expect"]} == duel["expect"]
