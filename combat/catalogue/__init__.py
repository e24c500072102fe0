"""Magic Realm's counters, by name. The figures are RealmSpeak's; the bounties, the rulebook's."""

from ._tables import (
    ARMOUR,
    CHARACTERS,
    DENIZENS,
    HORSES,
    MONSTERS,
    NATIVES,
    SPELLS,
    STACKS,
    TILES,
    WEAPONS,
)

__all__ = [
    "ARMOUR",
    "CHARACTERS",
    "DENIZENS",
    "HORSES",
    "MONSTERS",
    "NATIVES",
    "SPELLS",
    "STACKS",
    "TILES",
    "WEAPONS",
]
