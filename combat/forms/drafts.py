"""A submitted order form, as the draft that the actions take."""

from django.core.exceptions import BadRequest
from django.http import QueryDict

from combat.actions.orders import Draft
from combat.forms.orders import orders_from
from combat.forms.plays import plays_from
from combat.models import Round
from combat.queries.inputs import scene_file
from combat.record.scheme import SEAT_STEPS, Json, Step
from realm.games.models import Seat


def draft_from(sent: QueryDict, round: Round, seat: Seat) -> Draft:
    if sent.get("step", Step.ORDERS) not in SEAT_STEPS:
        raise BadRequest("No such step.")
    step, passes = Step(sent.get("step", Step.ORDERS)), sent.get("do") == "pass"
    orders = _orders(sent, round, seat.name, step)
    waits = round.live_draw and step == Step.ORDERS and not passes and not _has_target(orders)
    return Draft(
        step=step,
        orders={} if passes else orders,
        note=sent.get("note", ""),
        salt=sent.get("salt", ""),
        wait=waits,
        revision=whole_number(sent, "revision") if "revision" in sent else None,
    )


def _orders(sent: QueryDict, round: Round, character: str, step: Step) -> Json:
    if character not in round.characters:
        return {}
    if step == Step.PLAYS:
        return plays_from(sent, round.scene, character)
    return orders_from(sent, scene_file(round), character, step)


def whole_number(sent: QueryDict, key: str) -> int:
    """A hidden field, which only a broken client gets wrong."""
    try:
        return int(sent.get(key, ""))
    except ValueError:
        raise BadRequest(f"{key} must be a whole number.") from None


def _has_target(orders: Json) -> bool:
    return any(order.get("targets") or order.get("otherwise") for order in orders.values())
