"""A combat's summary, from the results that stand and what its moderator marked."""

from combat.models import Combat, Round
from combat.record.scheme import Json
from combat.reports.summary import Chapter, Summary, summarise


def summary(combat: Combat) -> Summary:
    return summarise(_chapters(combat))


def _chapters(combat: Combat) -> list[Chapter]:
    """One for each result that stands, after a chapter 0 for what came before any."""
    kinds = ("round_opened", "scene_edited", "round_corrected", "combat_ended")
    entries = list(combat.entries.filter(kind__in=kinds))
    resolved = combat.rounds.with_outcomes().filter(state=Round.State.RESOLVED)
    results: list[tuple[int, Json, int]] = [(0, {}, 0)]
    results += [(r.number, r.result, r.outcome.position) for r in resolved if r.outcome]
    chapters = [
        # What was marked after an attempt that has since been replaced no longer counts.
        Chapter(n, result, [e.facts for e in entries if e.round == n + 1 and e.position > since])
        for n, result, since in results
    ]
    if combat.ended_at and entries[-1].kind == "combat_ended":
        chapters[-1].sequels.append(entries[-1].facts)
    return chapters
