"""Where the sheets lie on the table, and how large their counters can be."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil
from typing import NamedTuple

from combat.reports.picture._canvas import Box
from combat.reports.picture._counters import GAP

PADDING = 12

_CAPTION, _ARROW_ROOM, _NARROWEST = 38, 44, 264
_SIDES = range(200, 51, -4)
_DEPTHS = range(1, 6)
#: How many places a sheet keeps for attackers, tried in turn until all the sheets fit.
_PLACES = (64, 32, 16, 12, 8, 6, 4, 3, 2)


class _Size(NamedTuple):
    width: float
    height: float


def most_sheets(area: Box) -> int:
    """How many sheets can always be arranged."""
    smallest = _size(_PLACES[-1], _SIDES[-1], 1)
    across = (area.width + GAP) // (smallest.width + GAP)
    return int(across * ((area.height + GAP) // (smallest.height + GAP)))


def arrange(area: Box, attackers: Sequence[int]) -> tuple[list[Box], int]:
    """A box for each sheet and the counters' size: all attackers if possible, then as large."""
    for places, side, depth in product(_PLACES, _SIDES, _DEPTHS):
        rows = _rows([_size(min(number, places), side, depth) for number in attackers], area.width)
        if _height(rows) <= area.height and all(_width(row) <= area.width for row in rows):
            break
    return list(_centred(rows, area)), side


def for_attackers(sheet: Box, side: int) -> Box:
    left = 2 * PADDING + side + _ARROW_ROOM
    width, height = sheet.width - left - PADDING, sheet.height - _CAPTION - PADDING
    return Box(sheet.x + left, sheet.y + _CAPTION, width, height)


def _size(attackers: int, side: int, depth: int) -> _Size:
    across = ceil(attackers / depth)
    down = ceil(attackers / across) if attackers else 1
    width = 3 * PADDING + side + _ARROW_ROOM + max(across * (side + GAP), 96)
    return _Size(max(width, _NARROWEST), _CAPTION + down * (side + GAP) - GAP + PADDING)


def _rows(sizes: Sequence[_Size], width: float) -> list[list[_Size]]:
    rows: list[list[_Size]] = []
    for size in sizes:
        if rows and _width([*rows[-1], size]) <= width:
            rows[-1].append(size)
        else:
            rows.append([size])
    return rows


def _width(row: Sequence[_Size]) -> float:
    return sum(size.width + GAP for size in row) - GAP


def _height(rows: Sequence[Sequence[_Size]]) -> float:
    return sum(max(size.height for size in row) + GAP for row in rows) - GAP


def _centred(rows: Sequence[Sequence[_Size]], area: Box) -> Iterator[Box]:
    y = area.y + (area.height - _height(rows)) / 2
    for row in rows:
        # Spare width goes to the captions, up to a point.
        spare = min(80, (area.width - _width(row)) // len(row))
        x, height = area.x + (area.width - _width(row) - spare * len(row)) / 2, _height([row])
        for size in row:
            yield Box(x, y, size.width + spare, height)
            x += size.width + spare + GAP
        y += height + GAP
