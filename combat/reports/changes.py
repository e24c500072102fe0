"""The differences between two scenes or round files, as sentences."""

from collections.abc import Mapping
from typing import Any

from combat.record.changes import Change, changes
from combat.reports.story import read_back


def told(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[str]:
    return [_sentence(change) for change in changes(before, after)]


def _sentence(change: Change) -> str:
    name, was, now = change.name or "", value_words(change.before), value_words(change.after)
    match change.part:
        case "figures" if change.key is None:
            return f"{name} is {'brought in' if change.after else 'taken out'}."
        case "figures" if change.key == "on":
            return f"{name} is on {change.after or 'nobody'} (was on {change.before or 'nobody'})."
        case "figures":
            return f"{name}: {key_words(change.key or '')} is {now} (was {was})."
        case "orders":
            orders = (read_back(name, order or {}) for order in (change.after, change.before))
            return "The order of {} is now: {} It was: {}".format(name, *orders)
        case "calls":
            return f"The number called for {name} is {now} (was {was})."
        case "battling":
            return f"{name}: battling {now} (was {was})."
        case "listing":
            return f"The turn order is {now} (was {was})."
    return f"{key_words(change.part).capitalize()}{f', {key_words(name)}' if name else ''}: {now} (was {was})."


def key_words(key: str) -> str:
    return key.replace("_", " ")


def value_words(value: object) -> str:
    match value:
        case None:
            return "not set"
        case bool():
            return "yes" if value else "no"
        case list():
            return ", ".join(map(value_words, value)) or "none"
        case dict():
            return "; ".join(f"{key_words(key)} {value_words(part)}" for key, part in value.items())
    return str(value)
