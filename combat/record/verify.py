"""Checks a combat's record from first entry to last. docs/record.md gives the scheme."""

import re
from dataclasses import dataclass, field
from typing import Any

from combat.record import scheme
from combat.record.history import History
from combat.record.mismatch import Mismatch, require
from combat.record.scheme import Json
from combat.rules import RoundError, read_json
from realm.log import chain

_SHORTEST_FINGERPRINT = 20


@dataclass(frozen=True)
class Verdict:
    """A record in which everything that could be checked matches."""

    fingerprint: str
    entries: list[Json]
    hashes: list[str]
    replayed: int
    #: Why each attempt that couldn't be replayed couldn't.
    unreplayed: list[str] = field(default_factory=list)

    def pinned_by(self, fingerprint: str) -> int:
        """How many entries, from the first, this fingerprint vouches for."""
        digits = re.sub(r"[\s-]", "", fingerprint).lower()
        require(
            len(digits) >= _SHORTEST_FINGERPRINT,
            f"the fingerprint {fingerprint} is too short: give all of it",
        )
        for count, entry_hash in enumerate(self.hashes, 1):
            if entry_hash.startswith(digits):
                return count
        raise Mismatch(f"the fingerprint {fingerprint} is of no entry in this record")


def verify(record: object) -> Verdict:
    """Raise `Mismatch` at the first thing that doesn't match."""
    links = _links(record)
    entries = _follow_chain(links)
    fingerprint = chain.fingerprint(links[-1]["hash"])
    require(
        isinstance(record, dict) and record["fingerprint"] == fingerprint,
        "the record's fingerprint is not that of its last entry",
    )
    require(entries[0].get("kind") == "combat_opened", "entry 1 doesn't open a combat")
    history = History()
    for position, entry in enumerate(entries, 1):
        try:
            history.take(entry)
        except Mismatch as mismatch:
            raise Mismatch(f"{_place(position, entry)}: {mismatch}") from None
        except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
            raise Mismatch(f"{_place(position, entry)}: malformed ({error!r})") from None
    require(history.is_settled, "the record ends in the middle of a round")
    hashes = [link["hash"] for link in links]
    return Verdict(fingerprint, entries, hashes, history.replayed, history.unreplayed)


def _links(record: Any) -> list[Json]:
    require(
        isinstance(record, dict) and set(record) == {"format", "fingerprint", "entries"},
        "a record is an object with exactly the keys format, fingerprint and entries",
    )
    require(record["format"] == scheme.RECORD_FORMAT, f"the format is not {scheme.RECORD_FORMAT}")
    require(isinstance(record["entries"], list) and record["entries"], "there are no entries")
    return list(record["entries"])


def _follow_chain(links: list[Any]) -> list[Json]:
    entries, previous = [], chain.START
    for position, link in enumerate(links, 1):
        try:
            entries.append(_read_link(link, previous))
        except Mismatch as mismatch:
            raise Mismatch(f"entry {position}: {mismatch}") from None
        previous = link["hash"]
    return entries


def _read_link(link: Any, previous: str) -> Json:
    is_link = isinstance(link, dict) and set(link) == {"text", "hash"}
    require(is_link and isinstance(link["text"], str), "it is not a text and its hash")
    try:
        follows = link["hash"] == chain.link(previous, link["text"])
        require(follows, "its hash is not that of its text and the entry before")
        raw = link["text"].encode()
        entry = read_json(raw, limit=len(raw))
    except (RoundError, UnicodeError) as error:
        raise Mismatch(f"its text is not sound JSON ({error})") from None
    if not isinstance(entry, dict):
        raise Mismatch("its text is not a JSON object")
    return entry


def _place(position: int, entry: Json) -> str:
    round = f", round {entry['round']!r}" if "round" in entry else ""
    return f"entry {position} ({entry.get('kind')!r}{round})"
