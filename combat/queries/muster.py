"""Who can join a combat, and the state in which they arrive."""

from collections.abc import Iterable
from itertools import count

from combat.models import Combat
from combat.record import scheme
from combat.record.scheme import Json
from combat.rules.blows import overnight
from realm.games.models import NAME_LENGTH, Game, Seat


def fighting(game: Game) -> dict[str, Combat]:
    """The characters who are part of an unfinished combat, each with that combat."""
    rounds = game.rounds.standing().filter(combat__ended_at=None).order_by("number")
    latest = dict(rounds.values_list("combat", "pk"))
    return {
        name: round.combat
        for round in rounds.filter(pk__in=latest.values()).with_outcomes().select_related("combat")
        for name in scheme.characters(round.result.get("next", round.scene))
    }


def available(game: Game) -> list[Seat]:
    """The living characters who aren't fighting anywhere."""
    return list(game.seats.filter(is_dead=False).exclude(name__in=fighting(game)))


def muster(
    game: Game, seats: Iterable[Seat], taken: Iterable[str] = (), *, rested: bool = True
) -> list[Json]:
    """These characters, each followed by their hirelings, as figures after a night's rest.

    A hireling whose name is `taken`, or is another party's, is given a number.
    """
    seats = list(seats)
    names = {name.casefold() for name in (*taken, *(seat.name for seat in seats))}
    figures = []
    for seat in seats:
        hired = [each | {"name": claim_name(each["name"], names)} for each in seat.hirelings]
        figures += [seat.figure, *hired]
    return [overnight(figure, game.rules) for figure in figures] if rested else figures


def claim_name(name: str, taken: set[str], *, numbered: bool = False) -> str:
    """The name, with a number if need be, that `taken` lacks. It is added there, casefolded."""
    endings = (f" {n}" if n > 1 or numbered else "" for n in count(1))
    tries = (name[: NAME_LENGTH - len(ending)] + ending for ending in endings)
    free = next(each for each in tries if each.casefold() not in taken)
    taken.add(free.casefold())
    return free
