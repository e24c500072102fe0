"""The odds of a draft order, from public facts and that draft alone."""

from time import monotonic

from combat.models import Round
from combat.record import scheme
from combat.record.scheme import Json
from combat.rules import read_round
from combat.rules.odds import Prospects, prospects
from realm.games.models import Member, Seat

#: Leaves room, within 100 ms, for the sample that is under way when time is up.
_SAMPLING_SECONDS = 0.08


def outlook(member: Member, round: Round, seat: Seat, decision: Json) -> Prospects:
    until = monotonic() + _SAMPLING_SECONDS
    orders = {**_open_orders(member, round, seat), **decision["orders"]}
    file = read_round({**round.scene, "orders": orders})
    return prospects(file, seat.name, lambda: monotonic() < until, round.events)


def _open_orders(member: Member, round: Round, seat: Seat) -> Json:
    if not round.open_orders:
        return {}
    others = round.orders.sealed().readable_by(member).exclude(seat=seat).select_related("seat")
    return scheme.orders(order.decision for order in others)
