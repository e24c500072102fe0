"""Small pieces of English."""

from collections.abc import Iterable


def listed(names: Iterable[str], last: str = "and") -> str:
    """`A`, `A and B`, or `A, B and C`."""
    *most, final = list(names) or ["nobody"]
    return f"{', '.join(most)} {last} {final}" if most else final


def count(n: int, noun: str, plural: str = "") -> str:
    return f"{n} {noun if n == 1 else plural or noun + 's'}"


def agree(names: Iterable[str], one: str, several: str) -> str:
    """Names and the form of a verb that agrees with them."""
    names = list(names)
    return f"{listed(names)} {one if len(names) == 1 else several}"


def added(*terms: int) -> str:
    """`12 + 1 − 4 = 9`, leaving out zeros; a lone term stands alone."""
    first, *rest = terms
    tail = "".join(f" {'+' if term > 0 else '−'} {abs(term)}" for term in rest if term)
    return f"{first}{tail} = {sum(terms)}".replace("-", "−") if tail else str(first)


def spoken(text: str) -> str:
    """Someone's own words in quotation marks, closing a sentence."""
    return f"“{text}”" if text.endswith((".", "!", "?", "…")) else f"“{text}”."
