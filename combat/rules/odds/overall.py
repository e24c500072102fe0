"""Who will attack whom, and who will be hidden."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import islice
from typing import Any

from combat.rules.round_file import Round

from ._chance import Known, Stakes
from ._futures import Future, Futures

_MOST_LISTED = 12_000
_BATCH = 2000
_TOLERANCE = 0.01
# Four standard errors, since every one of some hundreds of figures must be within the tolerance.
_SPREAD = 4


@dataclass(frozen=True)
class Odds:
    """Probabilities, with those of 0 left out. A denizen's remainder is its making no attack."""

    assignments: dict[str, dict[str, float]]
    hidden: dict[str, float]
    exact: bool

    def to_json(self) -> dict[str, Any]:
        return {"assignments": self.assignments, "hidden": self.hidden, "exact": self.exact}


def odds(round_: Round) -> Odds:
    """Exact where that is cheap, otherwise within a percentage point. The same every time."""
    futures = Futures(round_, Stakes(round_, Known()))
    if futures.are_at_most(_MOST_LISTED):
        tally, every = _Tally(), futures.every()
        for future, probability in islice(every, 2 * _MOST_LISTED):
            tally.add(future, probability)
        if next(every, None) is None:
            return tally.odds(round_, exact=True)
    tally = _Tally()
    while not tally.total or tally.variance() / tally.total > (_TOLERANCE / _SPREAD) ** 2:
        for _ in range(_BATCH):
            tally.add(futures.sample(), 1)
    return tally.odds(round_, exact=False)


class _Tally:
    def __init__(self) -> None:
        self.total = 0.0
        self._victims: defaultdict[tuple[str, tuple[str, ...]], float] = defaultdict(float)
        self._hidden: defaultdict[str, float] = defaultdict(float)

    def add(self, future: Future, weight: float) -> None:
        self.total += weight
        for attack in future.victims():
            self._victims[attack] += weight
        for name in future.blows.table.hidden:
            self._hidden[name] += weight

    def variance(self) -> float:
        """The largest variance of any one probability over single samples."""
        means, squares = self._moments(1), self._moments(2)
        hidden = (weight / self.total for weight in self._hidden.values())
        spreads = [squares[pair] - mean**2 for pair, mean in means.items()]
        return max([0, *spreads, *(p * (1 - p) for p in hidden)])

    def _moments(self, power: int) -> dict[tuple[str, str], float]:
        moments: defaultdict[tuple[str, str], float] = defaultdict(float)
        for (denizen, among), weight in self._victims.items():
            for figure in among:
                moments[denizen, figure] += weight / self.total / len(among) ** power
        return moments

    def odds(self, round_: Round, *, exact: bool) -> Odds:
        places, listing = 12 if exact else 4, round_.listing
        assignments: dict[str, dict[str, float]] = {
            f.name: {} for f in round_.figures if f.is_denizen
        }
        means = self._moments(1)
        for denizen, figure in sorted(means, key=lambda pair: listing[pair[1]]):
            assignments[denizen][figure] = round(means[denizen, figure], places)
        hidden = sorted(self._hidden, key=listing.__getitem__)
        return Odds(
            assignments, {n: round(self._hidden[n] / self.total, places) for n in hidden}, exact
        )
