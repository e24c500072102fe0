"""`realm odds`: how a round's targeting is likely to go."""

import argparse
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import groupby

from combat.reports.story.words import listed
from combat.rules import Round
from combat.rules.odds import Odds, odds

from ._rounds import add_files, as_json, run


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="realm odds",
        description="Give the odds for a round file's orders with fresh dice: "
        "its seed and any given dice are ignored.",
        epilog="Exit status: 0 done; 2 bad input.",
    )
    add_files(parser)
    parser.add_argument("--json", action="store_true", help="print the odds as JSON")
    arguments = parser.parse_intermixed_args(argv)
    return run(arguments.files, partial(_answer, arguments.json))


def _answer(wants_json: bool, round_: Round, one_of_several: bool) -> str:
    found = odds(round_)
    if wants_json or one_of_several:
        return as_json(found.to_json(), one_line=one_of_several)
    return "\n".join(_lines(found))


def _lines(found: Odds) -> Iterator[str]:
    if found.assignments:
        yield "Who attacks whom"
    for victims, denizens in groupby(found.assignments, key=found.assignments.__getitem__):
        nobody = 1 - sum(victims.values())
        yield f"  {listed(denizens)}: {_chances(victims, nobody)}"
    yield f"Hidden when the draw ends: {_chances(found.hidden) or 'nobody'}"
    yield "These odds are exact." if found.exact else "Sampled, to within a percentage point."


def _chances(chances: Mapping[str, float], nobody: float = 0) -> str:
    shown = [*chances.items(), *([("nobody", nobody)] if nobody > 0.0005 else [])]
    return ", ".join(f"{name} {chance:.1%}" for name, chance in shown)
