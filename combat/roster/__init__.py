"""Reads a spreadsheet of figures, as people really save one. No Django."""

from ._figures import Roster, read_roster
from ._sheet import SIZE_LIMIT, RosterError

__all__ = ["SIZE_LIMIT", "Roster", "RosterError", "read_roster"]
