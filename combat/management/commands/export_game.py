"""`realm export_game`: write one game to a file that another server can import."""

import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from combat.queries.exports import export_file
from realm.games.models import Game


class Command(BaseCommand):
    help = "Write one game, with no links, emails or open orders, to a file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", metavar="GAME", type=int, help="the N of /games/N/")
        parser.add_argument("file", metavar="FILE", help="a new file, or - for standard output")

    def handle(self, *args: str, **options: Any) -> None:
        game, name = Game.objects.filter(pk=options["game"]).first(), options["file"]
        if game is None:
            raise CommandError(f"There is no game {options['game']}.")
        exported = export_file(game)
        if name == "-":
            sys.stdout.buffer.write(exported)
            return
        try:
            with Path(name).open("xb") as file:
                file.write(exported)
        except OSError as error:
            raise CommandError(f"{name}: {error.strerror}") from None
        self.stdout.write(f"Exported {game} to {name}.")
