"""An order read back as sentences."""

from collections.abc import Mapping
from typing import Any

from .words import listed

_Json = Mapping[str, Any]
_VERBS = {"melee": "strikes", "missile": "shoots at", "spell": "casts a spell at"}
_CONDITIONS = {
    "on_me": "if it is attacking {name}",
    "engaged": "if it is attacking anyone",
    "drawn": "if its chit has been drawn",
    "unclaimed": "if no chit is on it",
}


def read_back(name: str, order: _Json) -> list[str]:
    choices = [each for each in (order, *order.get("otherwise", ())) if each.get("targets")]
    deeds = [f"lures {listed(order['lure'])}"] if order.get("lure") else []
    if order.get("from"):
        deeds.append(f"comes from the {order['from']}")
    if not choices:
        return [f"{name} {listed([*deeds, 'picks no target'])}."] if deeds else []
    first, *fallbacks = (_choice(name, choice) for choice in choices)
    deeds.append(f"{_VERBS.get(order.get('attack', ''), 'attacks')} {first}")
    return ["; otherwise ".join([f"{name} {listed(deeds)}", *fallbacks]) + ".", *_shot(order)]


def _choice(name: str, choice: _Json) -> str:
    condition = _CONDITIONS.get(choice.get("when") or "", "").format(name=name)
    if condition and len(choice["targets"]) > 1:
        condition = f"({condition}, judged by the first)"
    return f"{listed(choice['targets'])} {condition}".rstrip()


def _shot(order: _Json) -> list[str]:
    sentences = []
    if order.get("range") in ("medium", "long"):
        sentences.append(f"The range is {order['range']}.")
    if (most := order.get("max_number")) is not None:
        sentences.append(f"The shot is held if the Friendly Fire Number is above {most}.")
    return sentences
