"""`realm resolve`: referee round files, with no database."""

import argparse
from functools import partial

from combat.reports.forum import FLAVOURS, post
from combat.reports.report import Report
from combat.rules import Round, resolve

from ._rounds import add_files, as_json, run


def main(argv: list[str]) -> int:
    arguments = _parser().parse_intermixed_args(argv)
    return run(arguments.files, partial(_answer, arguments))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="realm resolve",
        description="Resolve a round file. Several files, or a .jsonl file of one round a line, "
        "give one JSON line each, unless --format is given.",
        epilog="Exit status: 0 resolved, or waiting for a decision; 2 bad input.",
    )
    add_files(parser)
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print the result as JSON")
    output.add_argument(
        "--format", type=str.lower, choices=list(FLAVOURS), help="print a forum post"
    )
    return parser


def _answer(arguments: argparse.Namespace, round_: Round, one_of_several: bool) -> str:
    result = resolve(round_).to_json()
    if arguments.json or (one_of_several and not arguments.format):
        return as_json(result, one_line=one_of_several)
    text = post(Report(round_.to_json(), result), arguments.format or "text")
    return text + "\n" * one_of_several
