"""The one place where events and orders become sentences."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from . import _d20, _orders, _realm, _shots, _targeting

__all__ = ["Line", "read_back", "tell"]

_Json = Mapping[str, Any]
_SENTENCES: Mapping[str, Callable[[_Json], str]] = {
    **_realm.SENTENCES,
    **_d20.SENTENCES,
    **_shots.SENTENCES,
    **_targeting.SENTENCES,
}


@dataclass(frozen=True)
class Line:
    text: str
    kind: str
    rule: str
    dice: Sequence[_Json]
    #: The chit being dealt with, or None before and after the draw.
    chit: str | None
    event: _Json


def tell(events: Iterable[_Json]) -> list[Line]:
    """One line for each stored event."""
    lines, chit = [], None
    for event in events:
        kind = event["kind"]
        if kind in ("chit_drawn", "draw_ended"):
            chit = event.get("chit")
        text = _SENTENCES.get(kind, _unknown)(event)
        lines.append(Line(text, kind, event.get("rule", ""), event.get("dice", ()), chit, event))
    return lines


def _unknown(event: _Json) -> str:
    """An event from a later release, told as well as its fields allow."""
    facts = [
        f"{key.replace('_', ' ')} {value}"
        for key, value in sorted(event.items())
        if key not in ("kind", "rule") and type(value) in (str, int)
    ]
    what = event["kind"].replace("_", " ").capitalize()
    return f"{what}: {', '.join(facts)}." if facts else f"{what}."


def read_back(name: str, order: _Json | None) -> str:
    """An order, in canonical form, as its player would say it."""
    order = order or {}
    extras = [*_realm.read_back(name, order), *_d20.read_back(name, order)]
    return " ".join([*_orders.read_back(name, order), *extras]) or f"{name} passes."
