"""CSV, TSV and pasted cells."""

import csv
import io
import re

from ._headings import heading_row
from ._sheet import MOST_CELLS, Cell, RosterError, Sheet, Unreadable

_DELIMITERS = "\t,;|"
_SHIFTED = "has more cells than there are headings; put quotes round a cell that holds {!r}"


def read_text(text: str) -> Sheet:
    """The delimiter is whichever brings out a row of headings."""
    text = re.sub(r"\r\r?\n|\r", "\n", text.replace("\ufeff", "")).rstrip("\x1a\x00")
    if "\x00" in text:
        row = text.count("\n", 0, text.index("\x00")) + 1
        raise RosterError(f"Row {row} is not text. Save the roster as .xlsx, CSV or TSV.")
    lines = text.split("\n")
    if len(lines) + max(map(text.count, _DELIMITERS)) > MOST_CELLS:
        raise RosterError(f"The file is too large: it has more than {MOST_CELLS:,} cells.")
    for at, line in enumerate(lines):
        if delimiter := _delimiter_of_headings(line):
            # A title is not parsed, so that its quotation marks can't swallow the headings.
            return _sheet("\n" * at + "\n".join(lines[at:]), delimiter)
    return _sheet(text, max(_DELIMITERS, key=text.count))


def _delimiter_of_headings(line: str) -> str | None:
    if "name" not in line.casefold():
        return None
    return next((d for d in _DELIMITERS if heading_row([line.split(d)]) is not None), None)


def _sheet(text: str, delimiter: str) -> Sheet:
    rows = _rows(text, delimiter)
    if (top := heading_row(rows)) is not None:
        width = len(rows[top])
        for row in rows[top:]:
            if any(str(cell).strip() for cell in row[width:]):
                row[:] = [Unreadable(_SHIFTED.format(delimiter))] * width
    return Sheet(rows)


def _rows(text: str, delimiter: str) -> list[list[Cell]]:
    unpadded = re.sub(f'" +(?=[{delimiter}\n]|$)', '"', text)
    rows: list[list[Cell]] = []
    lines = io.StringIO(unpadded)
    try:
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            rows.append(list(row))  # noqa: PERF401 (the count so far places a fault)
    except csv.Error as error:
        too_long = "field limit" in str(error)
        cause = (
            "is too long" if too_long else "opens with a quotation mark, and doesn't end with one"
        )
        raise RosterError(f"Row {len(rows) + 1}: a cell {cause}.") from None
    return rows
