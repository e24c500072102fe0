"""Dice that take a chosen branch at each roll, so that the engine itself can be asked the odds."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field

from combat.rules.dice import Dice, Die, Passes
from combat.rules.round_file import GivenDice, Order, Round

#: Given each branch's weight, says which is taken.
Branch = Callable[[Sequence[float]], int]

_CORE_KEYS = set(Order.known_keys())


@dataclass(frozen=True)
class Known:
    """What has already come out of the cup and off the dice."""

    drawn: Sequence[str] = ()
    faces: Mapping[str, Sequence[int]] = field(default_factory=dict)


class Stakes:
    """Which chances can affect anything else in a round. The rest need no branches."""

    def __init__(self, round_: Round, known: Known, watched: Set[str] = frozenset()) -> None:
        orders = round_.orders
        self.given = GivenDice.model_construct(rolls=known.faces)
        self.drawn = known.drawn
        #: Denizens whose exact victim matters to the question asked.
        self.watched = watched
        self.groups_interact = bool(round_.hirelings)
        self.groups = round_.groups
        #: Characters who may do something other than pass.
        self.active = {*round_.hirelings, *orders}
        #: Characters whose attackers change what their party does.
        self.touchy = {*round_.hirelings, *(n for n in orders if _minds_attackers(round_, n))}


def _minds_attackers(round_: Round, name: str) -> bool:
    order = round_.orders[name]
    acts_after_assignment = round_.rules.targeting != "page" and order.to_json().keys() - _CORE_KEYS
    conditional = any(choice.when == "on_me" for choice in order.choices)
    return bool(round_.by_name[name].world_fades or conditional or acts_after_assignment)


class Chance(Dice):
    def __init__(self, stakes: Stakes, branch: Branch) -> None:
        super().__init__(stakes.given, "")
        self._stakes = stakes
        self._branch = branch
        #: Denizens that went to any one of several characters, the first standing in for all.
        self.shared: dict[str, tuple[str, ...]] = {}
        self._splits: dict[tuple[str, ...], tuple[list[str], tuple[str, ...], list[int]]] = {}

    def draw(self, cup: Sequence[str]) -> list[str]:
        stakes = self._stakes
        out = [chit for chit in stakes.drawn if chit in cup]
        left = [chit for chit in cup if chit not in out]
        groups = [chit for chit in left if chit in stakes.groups]
        active = [chit for chit in left if chit in stakes.active]
        out += [chit for chit in left if chit not in stakes.groups and chit not in stakes.active]
        if stakes.groups_interact:
            return out + self._shuffled(active + groups)
        return out + self._slotted(groups, self._shuffled(active))

    def _shuffled(self, chits: list[str]) -> list[str]:
        order: list[str] = []
        for chit in chits:
            order.insert(self._branch([1] * (len(order) + 1)), chit)
        return order

    def _slotted(self, groups: list[str], characters: list[str]) -> list[str]:
        """Groups between the same two characters come to the same in any order."""
        slots = [[character] for character in characters] + [[""]]
        for group in groups:
            slots[self._branch([len(slot) for slot in slots])].insert(0, group)
        return [chit for slot in slots for chit in slot if chit]

    def hide_roll(self, character: str, count: int) -> tuple[bool, tuple[Die, ...]]:
        label = f"hide:{character}"
        if self._rolled[label] < len(self._given.rolls.get(label, ())):
            return super().hide_roll(character, count)
        return self._branch([5**count, 6**count - 5**count]) == 0, ()

    def roll_off(self, denizen: str, parties: Sequence[str]) -> tuple[str, Passes]:
        """Every party rolls alike, so each is as likely to win."""
        if self._given.rolls and f"assign:{denizen}" in self._given.rolls:
            return super().roll_off(denizen, parties)
        if denizen in self._stakes.watched:
            return parties[self._branch([1] * len(parties))], ()
        touchy, others, weights = self._split(tuple(parties))
        taken = self._branch(weights)
        if taken < len(touchy):
            return touchy[taken], ()
        self.shared[denizen] = others
        return others[0], ()

    def _split(self, parties: tuple[str, ...]) -> tuple[list[str], tuple[str, ...], list[int]]:
        if parties not in self._splits:
            touchy = [party for party in parties if party in self._stakes.touchy]
            others = tuple(party for party in parties if party not in self._stakes.touchy)
            weights = [1] * len(touchy) + [len(others)] * bool(others)
            self._splits[parties] = touchy, others, weights
        return self._splits[parties]
