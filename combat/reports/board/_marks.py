"""What tells one player's pieces from another's: a colour and initials."""

import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from zlib import crc32

_COLOURS = 10


@lru_cache(maxsize=256)
def colours(names: frozenset[str]) -> Mapping[str, int]:
    """A colour each. It follows the name, so it outlasts a change of turn order or a death."""
    given: dict[str, int] = {}
    free: set[int] = set()
    for name in sorted(names):
        free = free or set(range(_COLOURS))
        given[name] = _nearest(crc32(name.encode()) % _COLOURS, free)
        free.remove(given[name])
    return given


def _nearest(wanted: int, free: set[int]) -> int:
    return min(free, key=lambda colour: (colour - wanted) % _COLOURS)


@lru_cache(maxsize=256)
def initials(names: frozenset[str]) -> Mapping[str, str]:
    """Two letters each, differing where the names allow: Witch is Wi and Wizard is Wz."""
    given: dict[str, str] = {}
    taken: set[str] = set()
    for name in sorted(names):
        given[name] = next((t for t in _tries(name) if t not in taken), None) or next(_tries(name))
        taken.add(given[name])
    return given


def _tries(name: str) -> Iterator[str]:
    words = [letters for word in name.split() if (letters := _letters(word))] or [[name[:1]]]
    first, *rest = (letter for word in words for letter in word)
    if len(words) > 1:
        yield first + words[-1][0]
    yield from (first + letter for letter in rest)
    yield first


def _letters(word: str) -> list[str]:
    """The word's letters and digits, each with its accents and vowel signs."""
    letters: list[str] = []
    for character in word:
        if character.isalnum():
            letters.append(character)
        elif letters and unicodedata.category(character).startswith("M"):
            letters[-1] += character
    return letters
