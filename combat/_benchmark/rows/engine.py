"""The engine with 400 figures, against 40 in the same groups."""

from collections.abc import Iterator
from statistics import median
from time import process_time

from combat._benchmark.plan import Figure, Plan
from combat._benchmark.scenes import from_the_box, orders_for, tireless
from combat.catalogue.presets import PRESETS
from combat.record.scheme import Json
from combat.rules import read_round, resolve

_MOST = 15


def many_figures(plan: Plan) -> Iterator[Figure]:
    for blows in PRESETS:
        ratio, measured = _compared([_round_file(blows, 1, n) for n in (6, 66)], plan)
        what = f"400 figures against 40, blows `{blows}`"
        yield Figure(what, measured, f"at most {_MOST}×", ratio <= _MOST)
    # Every party rolls for every denizen that nobody has targeted, so this grows as a square.
    _, measured = _compared([_round_file("none", 1, 6), _round_file("none", 10, 60)], plan)
    yield Figure("The same, with 40 parties against 4", measured)


def _round_file(blows: str, fours: int, group_size: int) -> Json:
    """So many times four characters, and six groups of denizens."""
    figures: list[Json] = []
    for each in (tireless if blows == "d20" else from_the_box)(4, 6):
        times = fours if each["kind"] == "character" else group_size // 6
        figures += [each | {"name": f"{each['name']}-{n}"} for n in range(times)]
    return {"rules": dict(PRESETS[blows].rules), "figures": figures, "orders": orders_for(figures)}


def _compared(files: list[Json], plan: Plan) -> tuple[float, str]:
    turns = [[_seconds(file, seed) for file in files] for seed in range(3 * plan.turns)]
    few, many = (1000 * median(times) for times in zip(*turns, strict=True))
    return many / few, f"{many / few:.1f}×: {many:.1f} ms, against {few:.1f} ms"


def _seconds(file: Json, seed: int) -> float:
    start = process_time()
    resolve(read_round(file | {"dice": {"seed": str(seed)}})).to_json()
    return process_time() - start
