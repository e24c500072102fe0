"""Magic Realm's blows. Only `plays`, `melee_sheet`, `sheet_parts` and `encounter` are public."""

from .blows import RealmBlows

BLOWS = RealmBlows
