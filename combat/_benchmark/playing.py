"""Games played through the actions. All this runs inside a scratch site."""

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from combat._benchmark.scenes import orders_for
from combat.actions import clearings, combats, games, orders, rounds, seats
from combat.models import Round
from combat.record.scheme import Json
from realm.accounts.models import User
from realm.games.models import Member


def begin(preset: str, figures: list[Json], **settings: object) -> Round:
    """The first round of a new game, in which each character has a player."""
    moderator = games.create(User.objects.create_guest("Moderator"), "Game", preset, **settings)
    round = combats.begin(moderator, clearings.add(moderator, "The Ford"), {"figures": figures})
    for seat in moderator.game.seats.all():
        seats.claim(seat.invitation, None, f"Player of {seat}")
    return round


def moderator_of(round: Round) -> Member:
    return round.game.members.get(is_moderator=True)


def seal(round: Round, characters: list[str]) -> None:
    attacks = orders_for(round.scene["figures"])
    for seat in round.game.seats.filter(name__in=characters):
        assert seat.holder
        draft = orders.Draft(orders={seat.name: attacks[seat.name]}, note="Have at you!")
        orders.seal(seat.holder, round, seat, draft)


def play(round: Round) -> None:
    seal(round, round.characters)
    while round.is_open:
        rounds.submit(moderator_of(round), round, round.wait)


def play_again(round: Round) -> Round:
    """Resolves a round and opens the next with the same figures, whoever has fallen."""
    play(round)
    return combats.open_next(moderator_of(round), round, round.scene)


def session_of(member: Member | None) -> str:
    assert member
    assert member.user
    client = Client()
    client.force_login(member.user)
    return client.cookies["sessionid"].value


def queries_for(path: str, session: str) -> int:
    """How many queries a request makes."""
    client = Client(headers={"Cookie": f"sessionid={session}"})
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code < 300
    return len(queries)
