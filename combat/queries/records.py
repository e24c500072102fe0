"""A combat's record, as it is handed to a verifier."""

from combat.models import Combat
from combat.record import scheme
from combat.record.scheme import Json
from realm.log.models import Entry


def record(combat: Combat, number: int | None = None) -> Json:
    """The chain up to its last settled point, or the last one of the numbered round."""
    last = last_entry(combat, number)
    entries = combat.entries.filter(position__lte=last.position).values("text", "hash")
    return {
        "format": scheme.RECORD_FORMAT,
        "fingerprint": last.fingerprint,
        "entries": list(entries),
    }


def last_entry(combat: Combat, number: int | None = None) -> Entry:
    """Where that record ends: with nothing settled yet, at the combat's opening."""
    entries = combat.entries.defer("text")
    settled = entries.filter(kind__in=scheme.SETTLING_KINDS)
    if number is not None:
        settled = settled.filter(round=number)
    return settled.last() or entries[0]
