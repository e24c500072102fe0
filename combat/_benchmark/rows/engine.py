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
    for blows, preset in PRESETS.items():
        forty = (tireless if blows == "d20" else from_the_box)(4, 6)
        files = [_round_file(dict(preset.rules), forty, times) for times in (1, 10)]
        turns = [[_seconds(file, seed) for file in files] for seed in range(3 * plan.turns)]
        few, many = (1000 * median(times) for times in zip(*turns, strict=True))
        measured = f"{many / few:.1f}×: {many:.1f} ms, against {few:.1f} ms"
        what = f"400 figures against 40, blows `{blows}`"
        yield Figure(what, measured, f"at most {_MOST}×", many / few <= _MOST)


def _round_file(rules: Json, figures: list[Json], times: int) -> Json:
    """Every figure so many times over, characters too, each denizen's copies in its group."""
    crowd = [each | {"name": f"{each['name']}-{n}"} for each in figures for n in range(times)]
    return {"rules": rules, "figures": crowd, "orders": orders_for(crowd)}


def _seconds(file: Json, seed: int) -> float:
    start = process_time()
    resolve(read_round(file | {"dice": {"seed": str(seed)}})).to_json()
    return process_time() - start
