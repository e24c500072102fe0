"""What a player may be offered while writing an order."""

from dataclasses import dataclass
from typing import Any

from .blows import KINDS, kind_of_blows
from .round_file import MOST_CHOICES, Figure, Round

#: The order keys that are decided as the chit is placed, under any kind of blows.
TARGET_KEYS = frozenset(
    {"attack", "targets", "when", "otherwise", "from", "range", "max_number"}
).union(*(kind_of_blows(kind).target_keys for kind in KINDS))


@dataclass(frozen=True)
class Target:
    """A `hidden` one is legal only if something unhides it before the chit is placed."""

    name: str
    hidden: bool


def targets(round_: Round, name: str) -> list[Target]:
    """Everyone that a figure's order may name, in listing order."""
    attacker = round_.by_name[name]
    if not _acts(attacker):
        return []
    others = (f for f in round_.figures if f.chit != attacker.chit and not f.absent)
    return [Target(other.name, other.hidden and not attacker.sees_hidden) for other in others]


def lures(round_: Round, name: str) -> list[str]:
    """The denizens that a figure could lure, in listing order."""
    lurer, blows = round_.by_name[name], kind_of_blows(round_.rules.blows)
    held = lurer.kind == "hireling" and any(figure.on == name for figure in round_.figures)
    if not round_.rules.luring or not _acts(lurer) or held:
        return []
    free = (f for f in round_.figures if f.is_denizen and not (f.on and blows.holds(f)))
    return [denizen.name for denizen in free if not blows.shuns(denizen, lurer)]


def standing_order(round_: Round, character: str) -> dict[str, dict[str, Any]]:
    """Orders for a party to strike whoever attacks it. Hirelings do that unbidden."""
    if not _acts(round_.by_name[character]):
        return {}
    # With more groups than an order has choices, those already attacking matter most.
    attacking = [figure.chit for figure in round_.figures if figure.on == character]
    hostile = [
        group
        for group, members in round_.groups.items()
        if round_.by_name[members[0]].kind == "monster"
        or character in round_.battling.get(group, ())
    ]
    groups = list(dict.fromkeys(attacking + hostile))[:MOST_CHOICES]
    choices = [{"targets": [group], "when": "on_me"} for group in groups]
    if not choices:
        return {}
    return {character: choices[0] | ({"otherwise": choices[1:]} if choices[1:] else {})}


def _acts(figure: Figure) -> bool:
    return not figure.is_denizen and not figure.absent
