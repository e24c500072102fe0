"""Who sits at an open round, and how far each has got, as one member may see it."""

from dataclasses import dataclass, field

from django.db.models import F

from combat.models import Order, Round
from combat.record.scheme import Json, Source, Step
from realm.games.models import Member, Seat


@dataclass
class Place:
    """One seat at the round. Whether it has a draft is known only to those who may read it."""

    seat: Seat
    is_mine: bool
    #: The decision that it may make or change now, and whether the round waits on that.
    step: Step | None
    is_asked: bool
    is_sealed: bool = False
    source: str = ""
    entered_by: str = ""
    #: Its orders that this member may read, by step.
    readable: dict[str, Order] = field(default_factory=dict)

    @property
    def is_awaited(self) -> bool:
        return self.is_asked and not self.is_sealed

    @property
    def order(self) -> Order | None:
        """The readable order of the step that is open to it, or else its latest."""
        if self.step:
            return self.readable.get(self.step)
        return next(reversed(self.readable.values()), None)

    @property
    def content(self) -> Json:
        return self.order.content if self.order else {}


def places(member: Member, round: Round) -> list[Place]:
    """In listing order, in three queries."""
    seats = Seat.objects.filter(game_id=round.game_id, name__in=round.characters)
    by_name = {seat.name: seat for seat in seats.select_related("holder__user")}
    found = {by_name[name].pk: _place(member, round, by_name[name]) for name in round.characters}
    seals = round.orders.sealed().values("seat", "step", "source", name=F("author__user__name"))
    for seal in seals:
        place = found[seal["seat"]]
        if seal["step"] == (place.step or seal["step"]):
            place.is_sealed, place.source = True, seal["source"]
            place.entered_by = (seal["name"] or "") if place.source == Source.MODERATOR else ""
    for order in round.orders.readable_by(member):
        found[order.seat_id].readable[order.step] = order
    return list(found.values())


def _place(member: Member, round: Round, seat: Seat) -> Place:
    step = round.step_open_to(seat.name)
    return Place(seat, seat.holder_id == member.pk, step, is_asked=seat.name in round.asked)
