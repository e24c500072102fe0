"""The Friendly Fire Number on its own, for a referee at a table."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from .faults import Fault, no_such, raise_any
from .friendly_fire import HIGHEST, POSITIONS, Working, outcome, work_out
from .round_file import SIZES


@dataclass(frozen=True)
class Assessment:
    number: int
    working: Working
    to_hit: int | None
    bonus: int

    def outcome(self, roll: int) -> str:
        """`hit`, `friend` or `miss`; with no score to hit, `friend` or `clear`."""
        return outcome(roll, self.number, self.to_hit, self.bonus)

    @property
    def odds(self) -> dict[str, float]:
        """The chance of each outcome that a roll can have here."""
        faces = Counter(map(self.outcome, range(1, 21)))
        results = ("clear", "friend") if self.to_hit is None else ("hit", "friend", "miss")
        return {result: faces[result] / 20 for result in results}


def assess(
    friends: Iterable[tuple[str, str]],
    target_size: str = "normal",
    to_hit: int | None = None,
    bonus: int = 0,
    called: int | None = None,
) -> Assessment:
    """Size up a shot past friends given as (position, size). Raises RoundError."""
    friends = list(friends)
    words = [("size", target_size, SIZES)]
    words += [("size", size, SIZES) for _, size in friends]
    faults = [
        Fault(what, no_such(what, word, known)) for what, word, known in words if word not in known
    ]
    faults += [
        Fault("position", no_such("position", p, POSITIONS))
        for p, _ in friends
        if p not in POSITIONS
    ]
    if called is not None and not 0 <= called <= HIGHEST:
        faults.append(Fault("called", f"must be from 0 to {HIGHEST}, not {called}"))
    raise_any(faults)
    working = work_out(friends, target_size)
    number = called if called is not None and friends else working.number
    return Assessment(number, working, to_hit, bonus)
