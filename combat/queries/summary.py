"""How a combat came out: who fell, to whom, and who is left."""

from dataclasses import dataclass
from typing import Any

from combat.models import Combat, Round
from combat.record.scheme import Json
from combat.reports.forum.sections import rewards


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
class _Chapter:
    """A round that stands, and the entries in which a moderator said what came of it."""

    number: int
    result: Json
    sequels: list[Json]

    def marked(self, fate: str) -> list[str]:
        return [name for sequel in self.sequels for name in sequel.get(fate, ())]


def summary(combat: Combat) -> Summary:
    chapters = _chapters(combat)
    left = _left(chapters[-1])
    return Summary(
        rounds=chapters[-1].number,
        kills=[kill for chapter in chapters for kill in _kills(chapter)],
        tallies=_tallies([kill for each in chapters for kill in each.result.get("kills", ())]),
        fled=[name for c in chapters for name in (*c.result.get("fled", ()), *c.marked("fled"))],
        survivors=[f["name"] for f in left if f["kind"] in ("character", "hireling")],
        denizens=[f["name"] for f in left if f["kind"] not in ("character", "hireling")],
    )


def _chapters(combat: Combat) -> list[_Chapter]:
    """One for each result that stands, after a chapter 0 for what came before any."""
    kinds = ("round_opened", "scene_edited", "combat_ended")
    entries = list(combat.entries.filter(kind__in=kinds))
    resolved = combat.rounds.with_outcomes().filter(state=Round.State.RESOLVED)
    results: list[tuple[int, Json, int]] = [(0, {}, 0)]
    results += [(r.number, r.result, r.outcome.position) for r in resolved if r.outcome]
    chapters = [
        # What was marked after an attempt that has since been replaced no longer counts.
        _Chapter(n, result, [e.facts for e in entries if e.round == n + 1 and e.position > since])
        for n, result, since in results
    ]
    if combat.ended_at and entries[-1].kind == "combat_ended":
        chapters[-1].sequels.append(entries[-1].facts)
    return chapters


def _kills(chapter: _Chapter) -> list[Kill]:
    refereed = [
        Kill(chapter.number, k["victim"], k["killer"] or "", k.get("credit") or "", rewards([k]))
        for k in chapter.result.get("kills", ())
    ]
    marked = [Kill(chapter.number or 1, name, is_marked=True) for name in chapter.marked("dead")]
    return refereed + marked


def _tallies(kills: list[Json]) -> list[Tally]:
    credited: dict[str, list[Json]] = {}
    for kill in kills:
        if kill.get("credit"):
            credited.setdefault(kill["credit"], []).append(kill)
    return [Tally(name, len(own), rewards(own)) for name, own in credited.items()]


def _left(last: _Chapter) -> list[Any]:
    scenes = [last.result.get("next"), *(sequel.get("scene") for sequel in last.sequels)]
    figures = [scene for scene in scenes if scene][-1]["figures"]
    gone = {*last.marked("dead"), *last.marked("fled")}
    return [f for f in figures if f["name"] not in gone and not f.get("absent")]
