"""Old-school d20: hit points, armour class, and a referee who rules on spells."""

from ._combat import D20Blows

BLOWS = D20Blows
