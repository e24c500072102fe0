"""What the timeline's template is given."""

from collections.abc import Mapping, Sequence
from typing import Any

from combat.reports.board import Chapter, Piece, Pieces, Position, chapters, throws
from combat.reports.story import Line, tell

from ._drawing import draw_chit, draw_die

Json = Mapping[str, Any]
_SHOWN_BY_HEADINGS = ("chit_drawn", "draw_ended")


def timeline_context(scene: Json, events: Sequence[Json]) -> dict[str, object]:
    pieces = Pieces(Position(scene))
    told = (_chapter(chapter, events, pieces) for chapter in chapters(events))
    return {
        "chapters": [chapter for chapter in told if chapter["lines"] or chapter["chit"]],
        "any_given": any(die["given"] for event in events for die in event.get("dice", ())),
    }


def _chapter(chapter: Chapter, events: Sequence[Json], pieces: Pieces) -> dict[str, object]:
    lines = tell(events[chapter.start : chapter.stop])
    return {
        "title": chapter.title,
        "chit": chapter.chit and draw_chit(pieces.chit(chapter.chit)),
        "given": chapter.chit and events[chapter.start].get("given"),
        "lines": [_line(line, pieces) for line in lines if line.kind not in _SHOWN_BY_HEADINGS],
    }


def _line(line: Line, pieces: Pieces) -> dict[str, object]:
    return {
        "text": line.text,
        "rule": line.rule,
        "grave": line.kind == "killed" or line.event.get("fate") == "dead",
        "throws": [
            (throw, [draw_die(d["face"], d["sides"], d["given"]) for d in throw.dice])
            for throw in throws(line.event)
        ],
        "shot": _shot(line.event, pieces) if line.kind == "shot" else None,
    }


def _shot(event: Json, pieces: Pieces) -> dict[str, object]:
    def bare(name: str, size: str = "normal") -> Piece:
        states = (size,) * (size != "normal") + ("hit",) * (name == event["victim"])
        return pieces.counter(name)._replace(states=states)

    stands: dict[str, list[Piece]] = {"beyond": [], "left": [], "right": [], "between": []}
    for friend in event["friends"]:
        stands[friend["position"]].append(bare(friend["name"], friend["size"]))
    return {
        "event": event,
        "shooter": bare(event["shooter"]),
        "target": bare(event["target"], event["target_size"]),
        "stands": stands,
    }
