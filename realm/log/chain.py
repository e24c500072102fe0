"""The hash chain itself. It needs no Django, so that a record can be checked offline."""

import hashlib
import json

#: What the first entry of a chain follows.
START = "0" * 64
_FINGERPRINT_DIGITS = 24


def digest(*lines: str) -> str:
    """The SHA-256, in hex, of the lines joined by line feeds."""
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()


def link(previous_hash: str, text: str) -> str:
    return digest(previous_hash, text)


def fingerprint(entry_hash: str) -> str:
    """The first 96 bits of an entry's hash, grouped for reading aloud."""
    return "-".join(entry_hash[at : at + 4] for at in range(0, _FINGERPRINT_DIGITS, 4))


def as_text(value: object) -> str:
    """JSON to store. Hashes cover this text, so it is made once and never again."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
