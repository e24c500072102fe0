"""What a Magic Realm counter says about a figure under every kind of blows."""

from typing import Any

from combat.catalogue import CHARACTERS, DENIZENS, WEAPONS

from .names import Spellings

spelling = Spellings(
    "counter",
    [card.name for card in CHARACTERS.values()] + [card.name for card in DENIZENS.values()],
)


def defaults(counter: str, kind: str) -> dict[str, Any]:
    if counter in CHARACTERS:
        card = CHARACTERS[counter]
        return {
            "size": card.size,
            "missile": bool(card.weapon and WEAPONS[card.weapon].missile),
            "hide_dice": 1 if "concealment" in card.advantages else 2,
        }
    denizen = DENIZENS[counter]
    group = {"group": denizen.group} if denizen.group and kind == "native" else {}
    return {"size": denizen.size, "missile": denizen.missile} | group


def is_character(counter: str) -> bool:
    return counter in CHARACTERS


def native_group(counter: str | None) -> str | None:
    return DENIZENS[counter].group if counter and counter in DENIZENS else None
