"""`realm benchmark`: measure this machine against the targets in docs/speed.md."""

import os
import platform
import signal
import sqlite3
from typing import Any

import psycopg
from django.core.management import BaseCommand, CommandError, CommandParser

from combat._benchmark.client import BenchmarkError
from combat._benchmark.plan import Figure, Plan
from combat._benchmark.rows import ROWS
from combat._benchmark.sites import empty_postgres


class Command(BaseCommand):
    help = (
        "Load a server of its own on loopback, and report each figure against its target. "
        "It takes about seven minutes, on temporary data, and leaves your site alone."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--rows", nargs="+", choices=ROWS, default=list(ROWS), help="default: all")
        add("--postgres", default="", metavar="URL", help="an empty database, in place of SQLite")
        add("--quick", action="store_true", help="only show that it runs; the figures mean nothing")

    def handle(self, *, rows: list[str], postgres: str, quick: bool, **options: Any) -> None:
        # As Ctrl+C does, so that the servers are stopped and their data removed.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            self.stdout.write(_setting(postgres))
            missed = self._run(rows, Plan.quick(postgres) if quick else Plan(postgres))
        except (BenchmarkError, OSError, psycopg.Error) as error:
            raise CommandError(f"The benchmark stopped: {error}") from error
        self.stdout.write(f"\nTargets missed: {missed}." if missed else "\nEvery target was met.")
        if missed and not quick:
            raise SystemExit(1)

    def _run(self, rows: list[str], plan: Plan) -> int:
        missed = 0
        for row in dict.fromkeys(rows):
            self.stdout.write(f"\n{row}")
            for figure in ROWS[row](plan):
                self.stdout.write(_line(figure))
                self.stdout.flush()
                missed += not figure.is_met
        return missed


def _setting(postgres: str) -> str:
    sqlite = f"SQLite {sqlite3.sqlite_version}"
    database = f"PostgreSQL {empty_postgres(postgres)}" if postgres else sqlite
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    return f"{database}; Python {platform.python_version()}; {machine}"


def _line(figure: Figure) -> str:
    verdict = ("pass" if figure.is_met else "MISS") if figure.target else ""
    target = f"  [{figure.target}]" if figure.target else ""
    return f"  {verdict:4}  {figure.what:38}  {figure.measured}{target}"
