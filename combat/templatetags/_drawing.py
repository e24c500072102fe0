"""Counters, chits and dice as HTML. A page repeats them, so each is drawn once and kept."""

from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from combat.reports.board import Chit, Piece

# Pips sit on a grid of three by three, numbered across and down from 0.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
_OUTLINES = {
    4: "M16 2 31 29H1z",
    8: "M16 1 30 16 16 31 2 16z",
    10: "M16 1 30 14v6L16 31 2 20v-6z",
    12: "M16 1.5 31 12.5l-6 18H7l-6-18z",
    20: "M16 1 29.5 8.5v15L16 31 2.5 23.5v-15z",
}


@lru_cache(maxsize=2048)
def draw_chit(chit: Chit) -> SafeString:
    return format_html(
        '<span class="chit {}" aria-hidden="true">{}</span>', chit.colour, chit.initials
    )


@lru_cache(maxsize=2048)
def draw_counter(piece: Piece, offered: Chit | None = None) -> SafeString:
    """`offered` is the chit that appears on the counter once it is chosen."""
    context = {
        "piece": piece,
        "chits": [draw_chit(chit) for chit in piece.chits],
        "offered": offered and draw_chit(offered),
    }
    return SafeString(" ".join(render_to_string("parts/counter.html", context).split()))


@lru_cache(maxsize=256)
def draw_die(face: int, sides: int, given: bool) -> SafeString:
    spots = map(int, _PIPS.get(face, "") if sides == 6 else "")
    context = {
        "face": face,
        "sides": sides,
        "given": given,
        "outline": _OUTLINES.get(sides),
        "pips": [(9 + 7 * (spot % 3), 9 + 7 * (spot // 3)) for spot in spots],
    }
    return SafeString(" ".join(render_to_string("parts/die.html", context).split()))
