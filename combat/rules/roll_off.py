"""The roll-off: which eligible figure gets a denizen that no chit has drawn."""

from collections.abc import Iterable
from functools import cached_property
from heapq import heapify, heapreplace

from .events import Assigned, PartyRoll, Unassigned
from .table import AnyTable


class LeastAttacked:
    """Hands out the hireling with the fewest denizens assigned; listing order breaks ties."""

    def __init__(self, table: AnyTable, hirelings: Iterable[str]) -> None:
        self._table = table
        self._heap = [(table.load(name), index, name) for index, name in enumerate(hirelings)]
        heapify(self._heap)

    def __bool__(self) -> bool:
        return bool(self._heap)

    def first(self) -> str:
        # Loads only grow while denizens are handed out, so a stale entry is never too late.
        while True:
            load, index, name = self._heap[0]
            if load == self._table.load(name):
                return name
            heapreplace(self._heap, (self._table.load(name), index, name))


class RollOff:
    """Assigns members of one group. Who is eligible can't change while it does."""

    def __init__(self, table: AnyTable, group: str) -> None:
        self._table = table
        self._group = group
        self._natives = table.figures[table.round.groups[group][0]].kind == "native"

    def assign(self, denizen: str, ignored: tuple[str, ...] = ()) -> None:
        table = self._table
        parties = [p for p, others in self._parties.items() if others or self._takes(p, denizen)]
        if not parties:
            table.record(self._left_out(denizen, ignored))
            return
        party, passes = table.dice.roll_off(denizen, parties)
        figure = party if self._takes(party, denizen) else self._parties[party].first()
        table.assign(denizen, figure)
        table.record(
            Assigned(
                rule=self._rule(party, figure, rolled=bool(passes)),
                dice=tuple(die for rolled in passes for dice in rolled.values() for die in dice),
                denizen=denizen,
                figure=figure,
                party=party,
                reason="roll_off" if passes else "only_party",
                rolls=tuple(
                    tuple(
                        PartyRoll(p, tuple(die.face for die in dice)) for p, dice in rolled.items()
                    )
                    for rolled in passes
                ),
                ignored=ignored,
            )
        )

    @cached_property
    def _parties(self) -> dict[str, LeastAttacked]:
        """Each party with an eligible figure, and its eligible hirelings."""
        table = self._table
        hirelings = {
            character: LeastAttacked(table, filter(self._eligible, table.hirelings(character)))
            for character in table.characters
        }
        return {
            name: others for name, others in hirelings.items() if others or self._eligible(name)
        }

    def _eligible(self, name: str) -> bool:
        table = self._table
        if not table.in_sight(name) or name in table.sheltered:
            return False
        return not self._natives or self._battled(name) or name in table.provokers[self._group]

    def _battled(self, name: str) -> bool:
        return self._table.owner(name) in self._table.battling[self._group]

    def _takes(self, character: str, denizen: str) -> bool:
        figures = self._table.figures
        return self._eligible(character) and not self._table.shuns(
            figures[denizen], figures[character]
        )

    def _rule(self, party: str, figure: str, *, rolled: bool) -> str:
        if self._natives and not rolled and not self._battled(party):
            return "R7"
        return "roll-off" if figure == party else "R8"

    def _left_out(self, denizen: str, ignored: tuple[str, ...]) -> Unassigned:
        table = self._table
        provoked = table.battling[self._group] or table.provokers[self._group]
        return Unassigned(
            rule="R6" if table.rules.targeting == "page" else "standard",
            denizen=denizen,
            reason="peaceful" if self._natives and not provoked else "nobody_eligible",
            ignored=ignored,
        )
