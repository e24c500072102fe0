"""Sentences for the blows of an old-school d20 round."""

from collections.abc import Callable, Mapping
from typing import Any

from .words import added, count, spoken

_Json = Mapping[str, Any]


def read_back(name: str, order: _Json) -> list[str]:
    return [_deed({"figure": name, "text": order["deed"]})] if order.get("deed") else []


def _hp_rolled(event: _Json) -> str:
    return f"{event['figure']} has {count(event['hp'], 'hit point')}, rolled on {event['amount']}."


def _commanded(event: _Json) -> str:
    act = "flees" if event["command"] == "flee" else "holds back this round"
    return f"{event['figure']} {act}: the referee says so."


def _deed(event: _Json) -> str:
    return f"{event['figure']} tries this: {spoken(event['text'])}"


def _ruling(event: _Json) -> str:
    figure = event["figure"]
    if event["outcome"] == "void":
        return f"{figure} is out of the fight before acting."
    if event["outcome"] == "none":
        return f"No ruling was given, so {figure}'s action has no effect."
    words = f": {spoken(event['text'])}" if event["text"] else "."
    return f"The referee rules on {figure}'s action{words}"


def _attack(event: _Json) -> str:
    verb = "shoots at" if event["attack"] == "missile" else "strikes at"
    score = added(event["roll"], event["bonus"], event["range_bonus"])
    reach = {1: " at short range", -1: " at long range"}.get(event["range_bonus"], "")
    result = "hits" if event["hit"] else "misses"
    blow = f"{event['attacker']} {verb} {event['target']}{reach}"
    return f"{blow} and {result}: {score} against {event['to_hit']}."


def _hp_changed(event: _Json) -> str:
    figure, points = event["figure"], event["points"]
    rolled = f" ({event['amount']})" if event["dice"] else ""
    if event["healed"]:
        return f"{figure} regains {count(points, 'hit point')}{rolled}, and now has {event['hp']}."
    left = count(event["hp"], "hit point") if event["hp"] else "no hit points"
    return f"{figure} takes {points} damage{rolled}, and has {left} left."


def _blow_passed(event: _Json) -> str:
    ending = f"passes to {event['target']}" if event["target"] else "is lost"
    return f"{event['meant_for']} is out of the fight, so {event['attacker']}'s attack {ending}."


def _fell(event: _Json) -> str:
    by = f" by {event['by']}" if event["by"] not in (None, event["figure"]) else ""
    fate = {"dead": f"is killed{by}", "out": "is out of action", "fled": "flees"}[event["fate"]]
    return f"{event['figure']} {fate}."


SENTENCES: Mapping[str, Callable[[_Json], str]] = {
    "hp_rolled": _hp_rolled,
    "commanded": _commanded,
    "deed": _deed,
    "ruling": _ruling,
    "attack": _attack,
    "hp_changed": _hp_changed,
    "blow_passed": _blow_passed,
    "fell": _fell,
}
