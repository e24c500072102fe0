"""Counters and attention chits."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple
from unicodedata import east_asian_width

from combat.reports.story.words import count

from ._glyphs import glyph
from ._marks import colours, initials
from ._position import Json, Position, group_of, is_denizen


class Chit(NamedTuple):
    """An attention chit. `colour` is a class of table.css."""

    name: str
    initials: str
    colour: str


class Piece(NamedTuple):
    """A figure's counter, with its state in words and the chits that lie on it, oldest first."""

    name: str
    classes: str
    glyph: str
    states: tuple[str, ...]
    chits: tuple[Chit, ...]


class Pieces:
    """The box that one position's counters and chits come out of."""

    def __init__(self, position: Position) -> None:
        self._position = position
        figures = position.figures.values()
        self._players = colours(
            frozenset(f.get("owner") or f["name"] for f in figures if not is_denizen(f))
        )
        self._groups = colours(frozenset(group_of(f) for f in figures if is_denizen(f)))

    def chit(self, name: str) -> Chit:
        """The chit of a character, a hireling or a group."""
        return Chit(
            name, self._initials.get(name) or initials(frozenset([name]))[name], self.colour(name)
        )

    def counter(self, name: str) -> Piece:
        figure = self._position.figures[name]
        fate, gone = self._fate(name), name in self._position.fates
        classes = (figure.get("kind"), self.colour(name), _fit(name), fate, _side(figure))
        return Piece(
            name,
            " ".join(filter(None, classes)),
            glyph(figure),
            tuple(filter(None, (fate, *(() if gone else _states(figure))))),
            tuple(self._chits_on.get(name, ())),
        )

    def colour(self, name: str) -> str:
        if name in self._groups:
            return f"g{self._groups[name]}"
        figure = self._position.figures.get(name, {"name": name})
        if is_denizen(figure):
            return f"g{self._groups[group_of(figure)]}"
        owner = figure.get("owner", name)
        return (
            f"p{(self._players if owner in self._players else colours(frozenset([owner])))[owner]}"
        )

    @cached_property
    def _initials(self) -> Mapping[str, str]:
        placers = (name for name, f in self._position.figures.items() if not is_denizen(f))
        return initials(frozenset([*placers, *self._groups]))

    @cached_property
    def _chits_on(self) -> dict[str, list[Chit]]:
        chits: dict[str, list[Chit]] = {}
        for placer, targets in self._position.targets.items():
            for target in targets:
                chits.setdefault(target, []).append(self.chit(placer))
        return chits

    def _fate(self, name: str) -> str:
        return self._position.fates.get(name) or ("hidden" if name in self._position.hidden else "")


def _fit(name: str) -> str:
    """How much room the name needs. A Chinese or Japanese character is two letters wide."""
    width = len(name) if name.isascii() else sum(1 + (east_asian_width(c) == "W") for c in name)
    return "brief" if width <= 4 else "" if width <= 16 else "long" if width <= 26 else "long wide"


def _side(figure: Json) -> str:
    return "red" if figure.get("side") == "red" else ""


def _states(figure: Json) -> Iterator[str]:
    if figure.get("hp") is not None:
        yield f"{figure['hp']} hp"
    if wounded := figure.get("wounded"):
        yield count(len(wounded), "wound")
    if figure.get("side") in ("dark", "red"):
        yield f"{figure['side']} side"
    if figure.get("size") not in (None, "normal"):
        yield "dragon-size" if figure["size"] == "dragon" else figure["size"]
    yield from (flag for flag in ("alerted", "missile", "absent") if figure.get(flag))
    if figure.get("from") not in (None, "front"):
        yield f"from {figure['from']}"
