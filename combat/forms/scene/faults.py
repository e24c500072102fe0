"""The engine's faults, told by the figure's name in place of a path into the round file."""

import re
from collections.abc import Iterable

from combat.forms.scene.draft import Draft
from combat.rules import RoundError, read_round

_AT_FIGURE = re.compile(r"figures\[(\d+)\]\.?(\w*)\S*: (.*)")
_AT_ORDER = re.compile(r"orders\.(.+?)(?:\.(?:targets|lure|otherwise|from|fight|move)\S*)?: (.*)")
_AT_KEY = re.compile(r"(?:figures|approaches|round file): (.*)")


def faults(draft: Draft) -> list[str]:
    """What stops the draft from being a scene."""
    try:
        if draft.figures:
            read_round(draft.scene)
    except RoundError as error:
        return in_words(map(str, error.faults), draft)
    return []


def in_words(reasons: Iterable[str], draft: Draft) -> list[str]:
    return [_reworded(reason, draft) for reason in reasons]


def without_path(reason: str) -> str:
    """For a page that has no draft to look the figure up in."""
    return sentence(at[3]) if (at := _AT_FIGURE.fullmatch(reason)) else reason


def sentence(cause: str) -> str:
    return cause[:1].upper() + cause[1:] + ("" if cause.endswith((".", "?")) else ".")


def _reworded(reason: str, draft: Draft) -> str:
    if (at := _AT_FIGURE.fullmatch(reason)) and int(at[1]) < len(draft.figures):
        name, key, cause = draft.figures[int(at[1])]["name"], at[2], at[3]
        if key == "counter" and "counter" not in draft.figures[int(at[1])]:
            return f"{name} needs a counter, or values of its own: tap it to give them."
        if f'"{name}"' in cause:
            return sentence(cause)
        return f"{name}{f', {key}'.replace('_', ' ') if key else ''}: {sentence(cause)}"
    if at := _AT_ORDER.fullmatch(reason):
        return f"The order for {at[1]} no longer fits: {at[2]}. Correct that order first."
    return sentence(at[1]) if (at := _AT_KEY.fullmatch(reason)) else reason
