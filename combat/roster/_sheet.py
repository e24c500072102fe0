"""A sheet of cells, whatever file it came from."""

from dataclasses import dataclass

SIZE_LIMIT = 2**20
MOST_CELLS = 300_000
_MOST_REASONS = 20


class RosterError(ValueError):
    """A roster that can't be read, with the first few things wrong with it."""

    def __init__(self, *reasons: str) -> None:
        self.reasons = tuple(dict.fromkeys(reasons))[:_MOST_REASONS]
        super().__init__("\n".join(self.reasons))


@dataclass(frozen=True)
class Unreadable:
    """A cell that has no usable value. It is a fault only in a column that is read."""

    cause: str


Cell = str | Unreadable


@dataclass(frozen=True)
class Sheet:
    rows: list[list[Cell]]
    #: Empty unless the file has several sheets.
    title: str = ""

    def place(self, index: int) -> str:
        return f'Sheet "{self.title}", row {index + 1}' if self.title else f"Row {index + 1}"
