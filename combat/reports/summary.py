"""How a combat came out: who fell, to whom, and who is left."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

_Json = Mapping[str, Any]
_REWARDS = {"fame": "Fame", "notoriety": "Notoriety", "gold": "gold"}


@dataclass(frozen=True)
class Kill:
    round: int
    victim: str
    killer: str = ""
    #: The character who gains by it, and what they gain, in words.
    credit: str = ""
    reward: str = ""
    #: Marked dead by a moderator, since the site didn't referee that blow.
    is_marked: bool = False


@dataclass(frozen=True)
class Tally:
    name: str
    kills: int
    reward: str


@dataclass(frozen=True)
class Summary:
    rounds: int
    kills: list[Kill]
    tallies: list[Tally]
    fled: list[str]
    #: The characters and hirelings, and the denizens, who were still there at the end.
    survivors: list[str]
    denizens: list[str]


@dataclass(frozen=True)
class Chapter:
    """A round that stands, and the entries in which a moderator said what came of it."""

    number: int
    result: _Json
    sequels: list[_Json]

    def marked(self, fate: str) -> list[str]:
        return [name for sequel in self.sequels for name in sequel.get(fate, ())]


def summarise(chapters: Sequence[Chapter]) -> Summary:
    left = _left(chapters[-1])
    return Summary(
        rounds=chapters[-1].number,
        kills=[kill for chapter in chapters for kill in kills_in(chapter)],
        tallies=_tallies([kill for each in chapters for kill in each.result.get("kills", ())]),
        fled=[name for c in chapters for name in (*c.result.get("fled", ()), *c.marked("fled"))],
        survivors=[f["name"] for f in left if f["kind"] in ("character", "hireling")],
        denizens=[f["name"] for f in left if f["kind"] not in ("character", "hireling")],
    )


def kills_in(chapter: Chapter) -> list[Kill]:
    refereed = [
        Kill(chapter.number, k["victim"], k["killer"] or "", k.get("credit") or "", _rewards([k]))
        for k in chapter.result.get("kills", ())
    ]
    marked = [Kill(chapter.number or 1, name, is_marked=True) for name in chapter.marked("dead")]
    return refereed + marked


def _rewards(kills: Sequence[_Json]) -> str:
    totals = {word: sum(each.get(key) or 0 for each in kills) for key, word in _REWARDS.items()}
    return ", ".join(f"{total} {word}" for word, total in totals.items() if total)


def _tallies(kills: Sequence[_Json]) -> list[Tally]:
    credited: dict[str, list[_Json]] = {}
    for kill in kills:
        if kill.get("credit"):
            credited.setdefault(kill["credit"], []).append(kill)
    return [Tally(name, len(own), _rewards(own)) for name, own in credited.items()]


def _left(last: Chapter) -> list[_Json]:
    scenes = [last.result.get("next"), *(sequel.get("scene") for sequel in last.sequels)]
    figures = next((scene["figures"] for scene in reversed(scenes) if scene), ())
    gone = {*last.marked("dead"), *last.marked("fled")}
    return [f for f in figures if f["name"] not in gone and not f.get("absent")]
