"""The sections that several kinds of post share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from combat.reports.forum.flavours import Flavour
from combat.reports.forum.layout import Section, few
from combat.reports.report import Report
from combat.reports.story import Line, tell, words
from combat.reports.summary import Kill

_NAME_THEIR_DIE = ("attack", "shot")


def opening(flavour: Flavour, title: str, remarks: Iterable[str]) -> list[Section]:
    """The title and the remarks. They come first so that a cut never hides a correction."""
    told = [flavour.italic.format(flavour.escape(remark)) for remark in remarks]
    return [Section([flavour.title.format(flavour.escape(title))]), *(Section([t]) for t in told)]


def title_of(report: Report) -> str:
    return report.title or f"Round {report.round.get('round', 1)}"


def timeline(flavour: Flavour, heading: str, report: Report) -> Section:
    """The events in order, with what each chit caused set in beneath it."""
    lines = tell(report.result.get("events", ()))
    return Section(list(_told(flavour, lines)), [flavour.heading.format(heading)])


def roll_call(flavour: Flavour, states: Mapping[str, Sequence[str]]) -> Iterator[str]:
    """A sentence for each state that anyone is in."""
    for state, names in states.items():
        if names:
            yield f"{state}: {words.listed(few(flavour, names))}."


def kill(kill: Kill) -> str:
    """Who killed whom, and what it earned."""
    deed = f"{kill.killer} kills {kill.victim}" if kill.killer else f"{kill.victim} dies"
    if kill.is_marked:
        return f"{deed}, as the moderator recorded."
    if not kill.reward:
        return f"{deed}."
    to = "" if kill.credit in ("", kill.killer) else f" to {kill.credit}"
    return f"{deed}: {kill.reward}{to}."


def _told(flavour: Flavour, lines: Iterable[Line]) -> Iterator[str]:
    for line in lines:
        text = flavour.escape(line.text + _dice(line))
        if line.kind == "chit_drawn":
            yield flavour.item.format(flavour.bold.format(text))
        elif line.kind != "draw_ended":
            yield (flavour.detail if line.chit else flavour.item).format(text)


def _dice(line: Line) -> str:
    if line.kind in _NAME_THEIR_DIE and [die["given"] for die in line.dice] == [False]:
        return ""
    faces = [f"{die['face']} given" if die["given"] else str(die["face"]) for die in line.dice]
    return f" {'Die' if len(faces) == 1 else 'Dice'}: {', '.join(faces)}." if faces else ""
