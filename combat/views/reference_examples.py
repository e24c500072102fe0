"""The worked examples of the front page and the rules page. The engine resolves them."""

from functools import cache
from typing import Any

from combat.reports.report import Report
from combat.rules import read_round, resolve


def _character(name: str, **more: object) -> dict[str, object]:
    return {"name": name, "kind": "character", **more}


def _natives(group: str, others: int) -> list[dict[str, object]]:
    names = [f"{group[0]}{rank}" for rank in ("HQ", *range(1, others + 1))]
    return [{"name": name, "kind": "native", "group": group} for name in names]


_ROUNDS: dict[str, dict[str, Any]] = {
    "ambush": {
        "rules": {"ambush": True},
        "figures": [
            _character("Elf", hidden=True),
            _character("Berserker"),
            *_natives("Company", 6),
        ],
        "orders": {
            "Berserker": {"targets": ["CHQ"]},
            "Elf": {"targets": ["C1"], "attack": "missile"},
        },
        "dice": {"draw": ["Berserker", "Elf", "Company"], "rolls": {"hide:Elf": [3, 2]}},
    },
    "rogues": {
        "battling": {"Rogues": ["White Knight"]},
        "figures": [_character("Swordsman"), _character("White Knight"), *_natives("Rogues", 7)],
        "orders": {"Swordsman": {"targets": ["RHQ"]}, "White Knight": {"targets": ["R1"]}},
        "dice": {"draw": ["Swordsman", "White Knight", "Rogues"]},
    },
    "lure": {
        "figures": [_character("Witch King"), _character("Black Knight"), *_natives("Soldiers", 3)],
        "orders": {
            "Black Knight": {"lure": ["Soldiers"], "targets": ["SHQ"]},
            "Witch King": {"attack": "spell", "targets": ["Soldiers"]},
        },
        "dice": {"draw": ["Witch King", "Soldiers", "Black Knight"]},
    },
    "crossbow": {
        "figures": [
            _character("Beowulf"),
            _character("Cypher", missile=True),
            {"name": "Mangus", "kind": "monster", "on": "Beowulf"},
        ],
        "orders": {"Beowulf": {"targets": ["Mangus"]}, "Cypher": {"targets": ["Mangus"]}},
        "dice": {"draw": ["Beowulf", "Cypher"], "rolls": {"attack:Cypher": [3]}},
    },
    "showcase": {
        "rules": {"ambush": True},
        "figures": [
            _character("White Knight"),
            _character("Amazon"),
            _character("Elf", hidden=True, missile=True),
            *_natives("Rogues", 3),
            {"name": "Heavy Troll", "kind": "monster", "size": "large"},
        ],
        "orders": {
            "White Knight": {"lure": ["Heavy Troll"], "targets": ["Heavy Troll"]},
            "Amazon": {"targets": ["RHQ"]},
            "Elf": {"targets": ["Heavy Troll"], "from": "left"},
        },
        "dice": {},
    },
}


@cache
def example(name: str) -> Report:
    file = _ROUNDS[name]
    round_ = read_round(file | {"dice": file["dice"] | {"seed": "example"}})
    return Report(round_.to_json(), resolve(round_).to_json())
