"""The part of a sheet that is a roster: its headings, and the rows under them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from combat.rules.faults import quoted, suggestion

from ._headings import REQUIRED, heading_row, key_of, keys_of
from ._sheet import Cell, RosterError, Sheet

_MOST_NAMED = 30
#: A line of dashes under the headings, as a forum's tables have.
_RULED = re.compile(r"\s*:?[-=]{3,100}:?\s*")


@dataclass(frozen=True)
class Row:
    place: str
    cells: dict[str, Cell]


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    top: int

    @property
    def headings(self) -> list[Cell]:
        return self.sheet.rows[self.top]

    def rows(self, blows: str) -> Iterator[Row]:
        """The filled cells that these blows read, of each row that has any."""
        columns = self._columns(blows)
        for index, row in enumerate(self.sheet.rows[self.top + 1 :], self.top + 1):
            cells = {key: row[at] for key, at in columns.items() if _is_filled(row, at)}
            if cells and not _is_furniture(cells):
                yield Row(self.sheet.place(index), cells)

    def notes(self, blows: str) -> list[str]:
        read = self._columns(blows).values()
        filled = {at for row in self.sheet.rows[self.top :] for at, cell in enumerate(row) if cell}
        unread = sorted(filled.difference(read))
        named = [self._describe(at, blows) for at in unread[:_MOST_NAMED]]
        more = f" and {len(unread) - _MOST_NAMED} more" if len(unread) > _MOST_NAMED else ""
        where = f' in sheet "{self.sheet.title}"' if self.sheet.title else ""
        return [f"Ignored columns{where}: {', '.join(named)}{more}."] if named else []

    def _columns(self, blows: str) -> dict[str, int]:
        columns: dict[str, int] = {}
        for at, key in enumerate(map(key_of, self.headings)):
            if key in keys_of(blows) and columns.setdefault(key, at) != at:
                cause = f"columns {columns[key] + 1} and {at + 1} are both {quoted(key)}"
                raise RosterError(f"{self.sheet.place(self.top)}: {cause}. Keep one of them.")
        return columns

    def _describe(self, at: int, blows: str) -> str:
        heading = self.headings[at] if _is_filled(self.headings, at) else ""
        if not isinstance(heading, str) or not heading:
            return f"column {at + 1} (no heading)"
        if key_of(heading):
            return f"{quoted(heading.strip())} (a key of another kind of blows)"
        unused = set(keys_of(blows)) - set(self._columns(blows))
        near = suggestion(heading, sorted(key for key in unused if key[0] == heading[0].lower()))
        return quoted(heading.strip()) + (f" ({near.removeprefix('; ')})" if near else "")


def tables_in(sheets: Sequence[Sheet]) -> tuple[list[Table], list[str]]:
    """Every sheet's roster, and a note on each sheet that holds something else."""
    tops = [(sheet, heading_row(sheet.rows)) for sheet in sheets]
    tables = [Table(sheet, top) for sheet, top in tops if top is not None]
    if not tables:
        raise RosterError(_why_no_headings(sheets))
    others = [sheet.title for sheet, top in tops if top is None and any(map(any, sheet.rows))]
    return tables, [
        f'Ignored the sheet "{title}": it has no "name" and "kind".' for title in others
    ]


def _why_no_headings(sheets: Sequence[Sheet]) -> str:
    if not any(str(cell).strip() for sheet in sheets for row in sheet.rows for cell in row):
        return "The roster is empty."
    for sheet in sheets:
        for present, missing in (REQUIRED, REQUIRED[::-1]):
            if (top := heading_row(sheet.rows, [present])) is not None:
                return f'{sheet.place(top)}: the headings have "{present}", but no "{missing}".'
    return 'No row of headings was found. Above the figures, put one with "name" and "kind".'


def _is_filled(row: Sequence[Cell], at: int) -> bool:
    cell = row[at] if at < len(row) else ""
    return not isinstance(cell, str) or bool(cell.strip())


def _is_furniture(cells: dict[str, Cell]) -> bool:
    """A repeat of the headings, a ruled line, a comment, or a row of totals."""
    if all(key_of(cell) == key for key, cell in cells.items()) and "kind" in cells:
        return True
    first, *rest = map(str, cells.values())
    is_comment = not rest and first.lstrip().startswith(("# ", "//", "```"))
    is_total = "kind" not in cells and first.strip(" :").casefold() in ("total", "totals", "sum")
    return is_comment or is_total or all(_RULED.fullmatch(text) for text in (first, *rest))
