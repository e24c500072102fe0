"""The ways a round can go: all of them where they are few, or else a fair sample."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from combat.rules.blows.base import AnyBlows
from combat.rules.referee import play_the_targeting, set_up
from combat.rules.round_file import Round

from ._chance import Branch, Chance, Stakes

_PROBES = 4


@dataclass(frozen=True)
class Future:
    """A round at the end of its draw."""

    blows: AnyBlows
    shared: dict[str, tuple[str, ...]]

    def victims(self) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Each assigned denizen, with the figures that it is equally likely to be attacking."""
        for denizen, figure in self.blows.table.assigned.items():
            if figure:
                among = self.shared.get(denizen)
                yield denizen, among if among and among[0] == figure else (figure,)


class Futures:
    def __init__(self, round_: Round, stakes: Stakes) -> None:
        self._round = round_.changed(pending={})
        self._stakes = stakes
        self._random = Random(0)
        self._ways = 1

    def sample(self) -> Future:
        self._ways = 1
        return self._play(self._at_random)

    def are_at_most(self, most: int) -> bool:
        """A guess at whether listing them is cheap, from the branches that a few samples meet."""
        return all(self.sample() and self._ways <= most for _ in range(_PROBES))

    def every(self) -> Iterator[tuple[Future, float]]:
        """Each future once, with its probability."""
        paths: list[list[int]] = [[]]
        while paths:
            walk = _Walk(paths.pop(), paths)
            yield self._play(walk), walk.probability

    def _play(self, branch: Branch) -> Future:
        chance = Chance(self._stakes, branch)
        blows = set_up(self._round, chance)
        play_the_targeting(blows)
        return Future(blows, chance.shared)

    def _at_random(self, weights: Sequence[float]) -> int:
        self._ways *= len(weights)
        point = self._random.random() * sum(weights)
        for index, weight in enumerate(weights):
            point -= weight
            if point < 0:
                return index
        return len(weights) - 1


class _Walk:
    """Follows a path, then always the first branch, noting the others for later."""

    def __init__(self, path: list[int], later: list[list[int]]) -> None:
        self._path = path
        self._later = later
        self._depth = 0
        self.probability = 1.0

    def __call__(self, weights: Sequence[float]) -> int:
        if self._depth == len(self._path):
            self._later += ([*self._path, other] for other in range(1, len(weights)))
            self._path.append(0)
        taken = self._path[self._depth]
        self._depth += 1
        self.probability *= weights[taken] / sum(weights)
        return taken
