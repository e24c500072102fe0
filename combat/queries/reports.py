"""A stored round, made ready for any of the renderers."""

import json
from collections.abc import Iterator

from combat.models import Round
from combat.record.scheme import Json, Source
from combat.reports.changes import told
from combat.reports.report import Report
from combat.reports.story.words import spoken
from realm.games.models import Member


def report(round: Round, link: str = "") -> Report:
    """Only what everyone may see: of an open round, its scene and what has been played."""
    outcome = round.outcome
    return Report(
        round=outcome.facts["input"] if outcome else round.scene,
        result=round.result or {"events": round.events},
        title=f"{round.combat.title}, round {round.number}",
        link=link,
        fingerprint=outcome.fingerprint if outcome else "",
        notes=_notes(round),
        remarks=[*standing(round), *_absences(round)],
    )


def standing(round: Round) -> Iterator[str]:
    """Where an attempt came from, and what has become of it."""
    if round.is_imported:
        yield "Imported: this round was played on another server."
    if round.attempt > 1:
        before = round.combat.rounds.with_outcomes().get(
            number=round.number, attempt=round.attempt - 1
        )
        yield from _second_attempt(round, before)
    if round.voiding:
        yield f"Voided {_how_voided(round, round.voiding.facts)}"
    if round.state == Round.State.SUPERSEDED:
        yield f"Corrected since: attempt {round.attempt + 1} replaces this result."


def opened_orders(round: Round) -> list[Json]:
    """The orders of a resolved round, each with its `content`, as they were sealed."""
    opened = round.resolution.facts["orders"] if round.resolution else []
    return [{**order, "content": json.loads(order["text"])} for order in opened]


def _second_attempt(round: Round, before: Round) -> Iterator[str]:
    if round.correction:
        facts = round.correction.facts
        yield (
            f"Attempt {round.attempt}: corrected by {_moderator(round, facts['by'])} with the same "
            f"dice, which were already known. Reason: {spoken(facts['reason'])}"
        )
    elif before.voiding:
        yield (
            f"Attempt {round.attempt}, with new dice. Attempt {before.attempt} was voided "
            f"{_how_voided(round, before.voiding.facts)}"
        )
    if round.outcome and before.outcome:
        changed = told(before.outcome.facts["input"], round.outcome.facts["input"])
    else:
        changed = told(before.scene, round.scene)
    if changed:
        yield f"What changed: {' '.join(changed)}"


def _how_voided(round: Round, voiding: Json) -> str:
    known = "after" if voiding["dice_known"] else "before"
    by = _moderator(round, voiding["by"])
    return f"by {by} {known} its dice were known. Reason: {spoken(voiding['reason'])}"


def _moderator(round: Round, key: str | None) -> str:
    member = Member.objects.select_related("user").filter(game_id=round.game_id, key=key).first()
    return f"a moderator ({member})" if member else "a moderator"


def _notes(round: Round) -> dict[str, str]:
    notes: dict[str, str] = {}
    for order in opened_orders(round):
        if note := order["content"].get("note"):
            notes[order["seat"]] = f"{notes.get(order['seat'], '')} {note}".strip()
    return notes


def _absences(round: Round) -> list[str]:
    remarks = (_how_sealed(round, order) for order in opened_orders(round))
    return list(dict.fromkeys(remark for remark in remarks if remark))


def _how_sealed(round: Round, order: Json) -> str:
    seat = order["seat"]
    match order["source"]:
        case Source.MODERATOR:
            return f"The order for {seat} was entered by {_moderator(round, order['by'])}."
        case Source.ABSENT if order["step"] == "plays":
            return f"{seat} was absent, and played the safest maneuver."
        case Source.ABSENT:
            return f"{seat} was absent, and played their standing order."
        case Source.SAVED:
            return f"{seat} had saved an order without sealing it, and it counted."
    return ""
