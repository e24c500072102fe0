"""Bringing in a game that another server exported. Nothing in the file is taken on trust."""

from django.db import transaction

from combat.actions import pace
from combat.actions._progress import open_round
from combat.actions._writer import log_combat, log_game, moderating
from combat.actions.imports._reading import Arrival, CombatArrival, read_export
from combat.actions.imports._rounds import rounds_in
from combat.actions.imports._shapes import Link, refusing
from combat.models import Combat, Round, Share
from realm.accounts.models import User
from realm.games.models import Game, Member
from realm.log.models import GAME_CHAIN, Entry

__all__ = ["AN_HOUR", "SIZE_LIMIT", "Arrival", "admit", "import_game", "read_export"]

#: For a file that anyone may send. An operator can import a larger one.
SIZE_LIMIT = 20 * 2**20
#: How many a user may send. Checking an export replays every round in it.
AN_HOUR = 20


def import_game(user: User, raw: bytes, limit: int = SIZE_LIMIT) -> Member:
    """Make a new game from an export, whole or not at all, and return `user` as its moderator."""
    return admit(user, read_export(raw, limit))


def admit(user: User, arrival: Arrival) -> Member:
    """The second half of `import_game`, for a caller who reads the file before taking any lock."""
    with transaction.atomic():
        game = Game.objects.create(**arrival.file.game.model_dump())
        _add_cast(game, arrival)
        member = game.members.create(user=user, is_moderator=True)
        with moderating(member):
            _add_history(member, arrival)
    return member


def _add_cast(game: Game, arrival: Arrival) -> None:
    """Former members stay as names for the log. Every seat is empty, with a new invitation."""
    Member.objects.bulk_create(
        Member(game=game, key=former.key, former_name=former.name, is_active=False)
        for former in arrival.file.members
    )
    for seat in arrival.file.seats:
        game.invitations.create(seat=game.seats.create(**seat.model_dump()))
    for clearing in arrival.file.clearings:
        game.clearings.create(**clearing.model_dump())


def _add_history(member: Member, arrival: Arrival) -> None:
    game = member.game
    log = _add_chain(game, GAME_CHAIN, arrival.file.log.entries)
    log_game(game, "game_imported", member, fingerprint=log[-1].fingerprint)
    # No deadline may pass while the players are still finding their seats.
    if game.pace != Game.Pace.NONE:
        pace.pause(member)
    # A seat follows its newest combat, so all must be there before any round reopens.
    combats = [_add_combat(member, each) for each in arrival.combats]
    for combat, each in zip(combats, arrival.combats, strict=True):
        if reopened := each.file.open_round:
            losses = reopened.model_dump(exclude={"scene"}, exclude_defaults=True)
            with refusing(f"{each.place}.open_round.scene"):
                open_round(combat, reopened.scene, member, **losses)


def _add_combat(member: Member, arrival: CombatArrival) -> Combat:
    game, file = member.game, arrival.file
    combat = game.combats.create(title=file.title, clearing=game.clearings.get(name=file.clearing))
    entries = _add_chain(game, combat.key, file.record.entries)
    combat.opened_at, combat.ended_at = entries[0].at, arrival.ended_at
    combat.save()
    combat.seats.set(game.seats.filter(name__in=arrival.characters))
    rounds = Round.objects.bulk_create(rounds_in(combat, entries))
    resolved = sorted({round.number for round in rounds if round.resolution})
    Share.objects.bulk_create(Share(combat=combat, number=n) for n in (None, *resolved))
    log_combat(combat, "game_imported", member, fingerprint=entries[-1].fingerprint)
    return combat


def _add_chain(game: Game, chain: str, links: list[Link]) -> list[Entry]:
    entries: list[Entry] = []
    for link in links:
        entries.append(Entry.following(entries[-1] if entries else None, game, chain, link.text))
    return Entry.objects.bulk_create(entries, batch_size=500)
