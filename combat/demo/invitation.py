"""An open round that lacks only one order, for a newcomer to give."""

import secrets

from combat.actions import clearings, combats, games, orders, seats
from combat.demo.examples import elf_and_berserker
from combat.models import Round
from combat.queries.inputs import awaited
from realm.accounts.models import User

NEWCOMER = "Berserker"
_GAME = "Your first round"


def awaiting_a_newcomer(moderator: User) -> Round:
    """The one that is waiting already or, once that has been played, a fresh one."""
    waiting = Round.objects.open().filter(game__members__user=moderator, game__name=_GAME)
    untouched = (round for round in waiting if awaited(round) == [NEWCOMER])
    return next(untouched, None) or _open(moderator)


def _open(moderator: User) -> Round:
    member = games.create(moderator, _GAME, rules={"ambush": True})
    clearing = clearings.on_tile(member, "Dark Valley", 5)
    # Peaceful natives might attack nobody, which makes a dull first result.
    scene = {**elf_and_berserker(), "battling": {"Company": [NEWCOMER]}}
    round = combats.begin(member, clearing, scene, "Ambush at the Inn")
    for seat in member.game.seats.all():
        player = seats.claim(seat.invitation, None, f"{seat}'s player")
        if seat.name != NEWCOMER:
            order = {seat.name: {"targets": ["C1"]}}
            note = "Keep them busy. I have the one on the left."
            draft = orders.Draft(orders=order, note=note, salt=secrets.token_hex(16))
            orders.seal(player, round, seat, draft)
    return round
