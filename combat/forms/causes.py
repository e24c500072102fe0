"""The engine's faults in an order, a ruling or given dice, in the words of the page."""

import re

from combat.actions.refusals import Refusal

#: The engine names a place in a round file; a player knows only figures and choices.
_REWORDINGS = (
    (
        r"orders\.(.+)\.move\.direction: this key is required.*",
        r"\1, move: choose a direction for it: charge, dodge or duck",
    ),
    (r"orders\.(.+?)\.([a-z]+)_([a-z]+)(?:[.\[].*?)?: (.*)", r"\1, \2 \3: \4"),
    (r"orders\.(.+?)\.([a-z]+)(?:[.\[].*?)?: (.*)", r"\1, \2: \3"),
    (r"rulings\..+?\.damage\.(.+?): (.*)", r"Damage to \1: \2"),
    (r"rulings\..+?\.healing\.(.+?): (.*)", r"Healing for \1: \2"),
    (r"rulings\.(.+?)(?:\.(?:text|out|fled)\S*)?: (.*)", r"The ruling for \1: \2"),
    (r"dice\.draw\S*: (.*)", r"The draw: \1"),
    (r"dice\.rolls\.(\w+):(.+?)(?:\[\d+\])?: (.*)", r"The \1 roll for \2: \3"),
)


def causes(refusal: Refusal) -> list[str]:
    return list(dict.fromkeys(map(_reworded, refusal.reasons)))


def _reworded(reason: str) -> str:
    found = ((re.fullmatch(place, reason), words) for place, words in _REWORDINGS)
    return next((match.expand(words) for match, words in found if match), reason)
