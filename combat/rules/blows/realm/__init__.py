"""Magic Realm's blows.

The site may use `plays`, `melee_sheet`, `sheet_parts` and `encounter` to take a player's decisions,
and `values`, `round_file` and `chits` to show a figure. The other modules are the engine's own.
"""

from .blows import RealmBlows

BLOWS = RealmBlows
