"""What a seat may decide at each step, checked against the round as it stands."""

from collections.abc import Collection, Mapping

from combat.actions._writer import one_line
from combat.actions.refusals import Refusal
from combat.models import Round
from combat.queries.inputs import round_file, sealed_decisions
from combat.record import scheme
from combat.record.scheme import Json, Step
from combat.record.steps import KEYS_OF
from combat.rules import read_round
from combat.rules.blows.realm import plays
from realm.games.models import Seat

NOTE_LENGTH = 280
SALT_LENGTH = 128


def content(
    round: Round,
    seat: Seat,
    step: Step,
    orders: Mapping[str, object],
    note: str = "",
    salt: str = "",
    *,
    wait: bool = False,
) -> Json:
    """A decision as it is stored, or a refusal."""
    if wait and not (round.live_draw and step == Step.ORDERS):
        raise Refusal("Only a first order in a live draw can wait for its chit to be drawn.")
    extras = {
        "wait": wait,
        "note": one_line(note, "in-character line", NOTE_LENGTH, required=False),
        "salt": one_line(salt, "salt", SALT_LENGTH, required=False),
    }
    whole = _whole_orders(round, seat, step, party_orders(round.scene, seat.name, orders))
    return {"orders": whole, **{key: value for key, value in extras.items() if value}}


def party_orders(scene: Json, character: str, orders: Mapping[str, object]) -> Json:
    """The orders in their canonical spelling, if they are valid and all for this party."""
    read: Json = read_round({**scene, "orders": orders}).to_json().get("orders", {})
    party = {figure["name"] for figure in scheme.party(scene, character)}
    if strangers := [name for name in read if name not in party]:
        raise Refusal(f"{strangers[0]} takes no orders from {character}.")
    return read


def _whole_orders(round: Round, seat: Seat, step: Step, orders: Json) -> Json:
    """The party's orders once this step's keys are laid over what it decided before."""
    if step == Step.ORDERS:
        _refuse_keys(orders, KEYS_OF[Step.PLAYS], "before the draw")
        return orders
    keys = KEYS_OF[step]
    _refuse_keys(orders, {key for order in orders.values() for key in order} - keys, "now")
    earlier = [d for d in sealed_decisions(round) if (d.seat, d.step) != (seat.name, step)]
    before = scheme.orders(d for d in earlier if d.seat == seat.name)
    whole = {
        name: {k: v for k, v in before.get(name, {}).items() if k not in keys}
        | orders.get(name, {})
        for name in {**before, **orders}
    }
    whole = party_orders(round.scene, seat.name, whole)
    if step == Step.PLAYS:
        plays.check(read_round(round_file(round)), seat.name, whole)
    return whole


def _refuse_keys(orders: Json, barred: Collection[str], when: str) -> None:
    for name, order in orders.items():
        if found := [key for key in order if key in barred]:
            raise Refusal(f"orders.{name}.{found[0]}: this can't be decided {when}.")
