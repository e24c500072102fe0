"""Which figure key each column holds. The keys are the engine's, plus `count`."""

import re
from collections.abc import Sequence
from functools import cache

from combat.rules.blows import KINDS, kind_of_blows
from combat.rules.names import fold

from ._sheet import Cell

COUNT = "count"
REQUIRED = ("name", "kind")
_LONGEST_HEADING = 100


def keys_of(blows: str) -> tuple[str, ...]:
    return (*kind_of_blows(blows).figure_model.known_keys(), COUNT)


def key_of(heading: Cell) -> str | None:
    """`To hit`, `TO-HIT` and `toHit` are all `to_hit`."""
    if not isinstance(heading, str) or len(heading) > _LONGEST_HEADING:
        return None
    return _keys().get(_squeezed(heading))


def heading_row(rows: Sequence[Sequence[Cell]], needs: Sequence[str] = REQUIRED) -> int | None:
    found = (at for at, row in enumerate(rows) if {key_of(c) for c in row if c}.issuperset(needs))
    return next(found, None)


@cache
def _keys() -> dict[str, str]:
    return {_squeezed(key): key for blows in KINDS for key in keys_of(blows)}


def _squeezed(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))
