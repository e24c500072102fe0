"""Magic Realm's blows."""

from ._blows import RealmBlows

BLOWS = RealmBlows
