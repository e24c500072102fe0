"""Who is told what. Each is queued inside the action that causes it, from public facts only."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.utils import timezone

from combat.models import Round
from combat.queries import reports
from combat.queries.inputs import awaited
from combat.queries.waits import wait_of
from combat.record.scheme import Step
from combat.reports.forum import Wait, post, waiting_post
from combat.reports.report import Report
from combat.reports.story import words
from realm.accounts.models import User
from realm.games.models import Game, Seat
from realm.links import absolute
from realm.outbox.discord import has_webhook, queue_post
from realm.outbox.mail import gets_email, queue_notice
from realm.outbox.queue import withdraw


def round_waits(round: Round) -> None:
    """A wait has begun."""
    withdraw(_topic(round))
    _call(round, "move", _awaited_people(round), "Your move")


def deadline_near(round: Round) -> None:
    """The one reminder of a wait, however often its deadline moves."""
    news = "A reminder: the deadline is near."
    _call(round, f"reminder:{round.wait}", _awaited_people(round), "Reminder", news)


def deadline_moved(round: Round, news: str) -> None:
    if round.deadline:
        event = f"deadline:{timezone.now():%F %T}:{round.deadline:%F %T}"
        _call(round, event, _awaited_people(round), "New deadline", news)


def nudged(round: Round) -> list[str]:
    """Returns the awaited characters whose players get neither an email nor a ping."""
    news = "The moderator asks you to make your move."
    _call(round, f"nudge:{timezone.now():%F %T}", _awaited_people(round), "A nudge", news)
    pinged = has_webhook(round.game_id)
    return [
        name
        for name in awaited(round)
        if not any(gets_email(p) or (pinged and p.discord_id) for p in _players(round.game, [name]))
    ]


def orders_unsealed(round: Round, seats: Sequence[Seat]) -> None:
    """An edit has turned these seats' orders back into drafts."""
    unsealed = _players(round.game, [seat.name for seat in seats])
    if unsealed:
        news = "The moderator changed the round, so sealed orders are drafts again. Check and seal."
        _call(round, f"unsealed:{round.revision}", unsealed, "Seal again", news)
    # Of these, only someone whom the edit brought in hasn't had this notice already.
    _email(round, "move", [p for p in _awaited_people(round) if p not in unsealed], "Your move")


def seat_handed_over(seat: Seat) -> None:
    for round in seat.game.rounds.open():
        if seat.name in awaited(round):
            news = f"{seat} has been handed to you."
            _email(round, f"seat:{seat.pk}", _players(seat.game, [seat.name]), "Your move", news)


def round_held(round: Round, in_danger: Sequence[str]) -> None:
    """The deadline has passed, and the site won't go on by itself."""
    cause = (
        f"{words.listed(in_danger)} made no plays, and could die even with the safest maneuver."
        if in_danger
        else "A fault stopped the round. The server's operator will find it in the log."
    )
    people = [*_moderators(round.game), *_players(round.game, in_danger)]
    event = f"held:{timezone.now():%F %T}"
    _call(round, event, people, "The round is held", f"The deadline has passed. {cause}")


def paused_itself(round: Round) -> None:
    news = "Nobody answered by the deadline, so the game paused itself. A moderator can resume it."
    _call(round, f"paused:{timezone.now():%F %T}", _moderators(round.game), "Paused", news)


def round_resolved(round: Round) -> None:
    """A round has a result, or a corrected one."""
    withdraw(_topic(round))
    game, key = round.game, f"round:{round.pk}:resolved"
    moderators = _moderators(game)
    readers = list(filter(gets_email, [*_players(game, round.characters), *moderators]))
    if not readers and not has_webhook(game.pk):
        return
    share = round.combat.shares.filter(number=round.number).first()
    report = reports.report(round, absolute((share or round).get_absolute_url()))
    queue_post(game.pk, post(report, "discord"), key=key)
    subject = _subject("Corrected" if round.correction else "Resolved", report, game)
    text = post(report, "text")
    for reader in readers:
        task = _next_task(round) if reader in moderators else ""
        queue_notice(reader, subject, task + text, key=f"{key}:{reader.pk}")


def _next_task(round: Round) -> str:
    if round.leads_on_by_itself:
        return ""
    link = absolute(round.get_absolute_url())
    return f"The combat waits for you to open the next round, or end it:\n{link}\n\n"


def _call(round: Round, event: str, people: Sequence[User], headline: str, news: str = "") -> None:
    """Tell these people where an open round stands, by email and by a ping in the channel."""
    _email(round, event, people, headline, news)
    if has_webhook(round.game_id):
        pings = list(dict.fromkeys(person.discord_id for person in people if person.discord_id))
        report, wait = _standing(round, news)
        text = waiting_post(report, "discord", replace(wait, pings=pings))
        queue_post(round.game_id, text, key=_key(round, event), topic=_topic(round), pings=pings)


def _email(round: Round, event: str, people: Iterable[User], headline: str, news: str = "") -> None:
    readers = list(filter(gets_email, people))
    if not readers:
        return
    report, wait = _standing(round, news)
    for reader in readers:
        deadline = wait.deadline and wait.deadline.astimezone(reader.zone or wait.deadline.tzinfo)
        text = waiting_post(report, "text", replace(wait, deadline=deadline))
        subject, key = _subject(headline, report, round.game), f"{_key(round, event)}:{reader.pk}"
        queue_notice(reader, subject, text, key=key, topic=_topic(round))


def _standing(round: Round, news: str) -> tuple[Report, Wait]:
    report = reports.report(round, absolute(round.get_absolute_url()))
    return (replace(report, result={}, remarks=[news]) if news else report), wait_of(round)


def _subject(headline: str, report: Report, game: Game) -> str:
    return f"{headline}: {report.title} ({game.name})"


def _key(round: Round, event: str) -> str:
    # An edit to the scene starts a new wait, but it is still the same move.
    move = 0 if round.step == Step.ORDERS else round.wait
    return f"round:{round.pk}:{move}:{event}"


def _topic(round: Round) -> str:
    return f"round:{round.pk}"


def _awaited_people(round: Round) -> list[User]:
    if round.waits_for_moderator:
        return _moderators(round.game)
    return _players(round.game, awaited(round))


def _players(game: Game, characters: Iterable[str]) -> list[User]:
    seats = game.seats.filter(name__in=characters)
    return list(User.objects.filter(memberships__seats__in=seats).distinct().order_by("pk"))


def _moderators(game: Game) -> list[User]:
    members = game.members.filter(is_moderator=True, is_active=True)
    return list(User.objects.filter(memberships__in=members).order_by("pk"))
