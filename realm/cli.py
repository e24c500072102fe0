"""The `realm` command: tools that need no site, and Django's commands for all else."""

import os
import sys
from importlib import import_module

_OFFLINE = ("resolve", "odds", "verify", "roster")


def main(argv: list[str] | None = None) -> int:
    command, *arguments = (sys.argv[1:] if argv is None else argv) or ["help"]
    if command in _OFFLINE:
        status: int = import_module(f"combat.cli.{command}").main(arguments)
        return status
    os.environ["DJANGO_SETTINGS_MODULE"] = "realm.settings"
    import_module("django.core.management").execute_from_command_line(
        ["realm", command, *arguments]
    )
    return 0
