"""For groups that roll in their forum: which dice a round needs next."""

from collections.abc import Sequence

from combat.record.scheme import Json


def wanted(events: Sequence[Json]) -> tuple[list[Json], Json]:
    """The events that rest on given dice alone, and what must be given to go on.

    That is `{"draw": [chits]}`, `{"rolls": [{"label", "sides", "count"}]}` or nothing.
    """
    for at, event in enumerate(events):
        if event["kind"] == "cup_filled" and _needs_draw(event, events):
            return list(events[: at + 1]), {"draw": event["chits"]}
        if _next_roll(event):
            return list(events[:at]), {"rolls": _like_rolls(events[at:])}
    return list(events), {}


def _needs_draw(cup: Json, events: Sequence[Json]) -> bool:
    given = any(event["kind"] == "chit_drawn" and event["given"] for event in events)
    return len(cup["chits"]) > 1 and not given


def _like_rolls(events: Sequence[Json]) -> list[Json]:
    """A run of roll-offs is asked for at once; any other roll may change what follows it."""
    if events[0]["kind"] != "assigned":
        return [_next_roll(events[0])]
    rolls = []
    for event in events:
        if event["kind"] != "assigned":
            break
        rolls.append(_next_roll(event))
    return [roll for roll in rolls if roll]


def _next_roll(event: Json) -> Json:
    for throw in _throws(event):
        if missing := [die for die in throw if not die["given"]]:
            label, sides = missing[0]["label"], missing[0]["sides"]
            count = sum(die["label"] == label for die in missing)
            return {"label": label, "sides": sides, "count": count}
    return {}


def _throws(event: Json) -> list[list[Json]]:
    """An event's dice, a roll-off's split by pass, since a tie isn't known beforehand."""
    if event["kind"] != "assigned":
        return [event["dice"]]
    dice = iter(event["dice"])
    return [[next(dice) for roll in rolls for _ in roll["faces"]] for rolls in event["rolls"]]
