"""Which of an order's keys each later step decides."""

from combat.record.scheme import Json, Step
from combat.rules.blows.realm.plays import PLAY_KEYS
from combat.rules.choices import TARGET_KEYS

KEYS_OF = {Step.TARGET: frozenset(TARGET_KEYS), Step.PLAYS: frozenset(PLAY_KEYS)}


def trespasses(step: Step, before: Json, after: Json) -> list[str]:
    """The keys of an order that a step changed, though they are another step's to decide."""
    changed = [key for key in {**before, **after} if before.get(key) != after.get(key)]
    if step == Step.ORDERS:
        return [key for key in changed if key in KEYS_OF[Step.PLAYS]]
    return [key for key in changed if key not in KEYS_OF[step]]


def other_than(step: Step, orders: Json) -> Json:
    """Whole orders without what a later step decided."""
    return {
        name: {key: value for key, value in order.items() if key not in KEYS_OF[step]}
        for name, order in orders.items()
    }


def part_of(step: Step, orders: Json) -> Json:
    """What a step itself decided, out of whole orders."""
    if step == Step.ORDERS:
        return orders
    return {
        name: part
        for name, order in orders.items()
        if (part := {key: value for key, value in order.items() if key in KEYS_OF[step]})
    }
