"""Counters laid out on sheets and in stacks."""

from collections.abc import Collection
from dataclasses import dataclass, field

from ._pieces import Piece, Pieces
from ._position import Json, Position, group_of, is_denizen


@dataclass(frozen=True)
class _Sheet:
    holder: Piece
    colour: str
    owner: str
    targets: list[str]
    attackers: list[Piece] = field(default_factory=list)


@dataclass(frozen=True)
class _Stack:
    group: str
    colour: str
    natives: bool
    battling: list[str]
    #: False for a lone monster, which shares its name with its group.
    shared: bool
    unassigned: list[Piece]


@dataclass(frozen=True)
class Board:
    """A sheet for each character and hireling, party by party, and a stack for each group."""

    sheets: list[_Sheet]
    stacks: list[_Stack]
    size: int


def lay_out(position: Position, pieces: Pieces) -> Board:
    sheets = {f["name"]: _sheet(f, position, pieces) for f in _by_party(position)}
    groups: dict[str, list[Json]] = {}
    for denizen in filter(is_denizen, position.figures.values()):
        groups.setdefault(group_of(denizen), []).append(denizen)
        if sheet := sheets.get(position.assigned.get(denizen["name"]) or ""):
            sheet.attackers.append(pieces.counter(denizen["name"]))
    stacks = [_stack(members, position, pieces) for members in groups.values()]
    stacks.sort(key=lambda stack: (not stack.unassigned, not stack.shared))
    return Board(list(sheets.values()), stacks, len(position.figures))


def _by_party(position: Position) -> list[Json]:
    turn = {name: place for place, name in enumerate(position.figures)}
    holders = (figure for figure in position.figures.values() if not is_denizen(figure))
    return sorted(holders, key=lambda f: (turn.get(f.get("owner", f["name"]), 0), "owner" in f))


def _sheet(figure: Json, position: Position, pieces: Pieces) -> _Sheet:
    name = figure["name"]
    targets = _grouped(position.targets.get(name, []), position)
    return _Sheet(pieces.counter(name), pieces.colour(name), figure.get("owner", ""), targets)


def _grouped(targets: list[str], position: Position) -> list[str]:
    """A spell's targets, with a group's name in place of all its members."""
    if len(targets) < 3:
        return targets
    denizens = {n: group_of(f) for n, f in position.figures.items() if is_denizen(f)}
    spared = {group for name, group in denizens.items() if name not in targets}
    whole = {name: group for name, group in denizens.items() if group not in spared}
    return list(dict.fromkeys(whole.get(name, name) for name in targets))


def _stack(members: list[Json], position: Position, pieces: Pieces) -> _Stack:
    group = group_of(members[0])
    return _Stack(
        group,
        pieces.colour(group),
        members[0]["kind"] == "native",
        position.battling.get(group, []),
        group not in position.figures,
        [pieces.counter(m["name"]) for m in members if not position.assigned.get(m["name"])],
    )


def tray(
    position: Position, pieces: Pieces, names: Collection[str]
) -> list[tuple[str, list[Piece]]]:
    """Only the named counters, a row for each group. Those in no group share the last row."""
    rows: dict[str, list[Piece]] = {}
    for name, figure in position.figures.items():
        group = group_of(figure) if is_denizen(figure) else name
        if name in names:
            piece = _with_whereabouts(pieces.counter(name), position.assigned.get(name))
            rows.setdefault("" if group == name else group, []).append(piece)
        elif group in names:
            rows.setdefault(group, [])
    return sorted(rows.items(), key=lambda row: not row[0])


def _with_whereabouts(piece: Piece, holder: str | None) -> Piece:
    return piece._replace(states=(f"on {holder}", *piece.states)) if holder else piece
