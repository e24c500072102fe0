"""From a text file's bytes to its text."""

import codecs
import json
import re
from contextlib import suppress

from ._sheet import RosterError

#: What spreadsheets write when they don't write Unicode, likeliest first.
_LEGACY = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman", "cp850": "DOS code page 850"}
_SMALL, _CAPITAL = "ß-öø-ÿœšž", "À-ÖØ-ÞŒŠŽŸ"
_LETTER = f"[A-Za-z{_SMALL}{_CAPITAL}]"
#: What text looks like when it is read in the wrong one of them.
_GARBLED = re.compile(
    "|".join(
        [
            f"[^\x00-\x7f\xa0-\xff{_SMALL}{_CAPITAL}‘’“”„–—…€•™†]",
            f"[a-z{_SMALL}][{_CAPITAL}]",
            f"{_LETTER}[{_CAPITAL}][a-z]",
            f"[{_SMALL}{_CAPITAL}]{{4}}",
            f"[ÂÃ][^\x00-\x7f{_CAPITAL}]",
            f"{_LETTER}[‘„¡¿•]",
            f"{_LETTER}[^\x00-\x7f{_SMALL}{_CAPITAL}\xa0\xad’´–—…·×]{_LETTER}",
        ]
    )
)


def decode(raw: bytes, encoding: str | None = None) -> tuple[str, list[str]]:
    """The text, and a note if its encoding had to be guessed."""
    try:
        return raw.decode(encoding or json.detect_encoding(raw)), []
    except LookupError:
        raise RosterError(f'There is no text encoding called "{encoding}".') from None
    except UnicodeError as error:
        start = getattr(error, "start", 0)
    if not encoding and not raw.startswith((codecs.BOM_UTF8, b"\xff\xfe", b"\xfe\xff")):
        for codec, name in _LEGACY.items():
            with suppress(UnicodeDecodeError):
                if not _GARBLED.search(text := raw.decode(codec)):
                    return text, [f"Read as {name}, since it isn't UTF-8: check accented letters."]
    cause = f"isn't {encoding}" if encoding else "is in an encoding that can't be told for sure"
    row = len(raw[: start + 1].splitlines())
    raise RosterError(f'Row {row}: the text {cause}. Save the file as "CSV UTF-8" or as .xlsx.')
