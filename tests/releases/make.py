"""Keeps a database and exports made by this release, for every later one to be tested against.

Run from the checkout, as a release is made: python -m tests.releases.make
"""

import json
import lzma
import os
import sqlite3
from pathlib import Path

import django

import realm

RELEASES = Path(__file__).parent


def main():
    folder = RELEASES / realm.__version__
    folder.mkdir(exist_ok=True)
    # These settings put the database in a folder that goes when the process does.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.support.settings"
    django.setup()
    _keep(folder)
    print(f"Wrote {folder}")


def _keep(folder):
    from django.core.management import call_command  # noqa: PLC0415
    from django.db import connection  # noqa: PLC0415

    from combat.queries.exports import export_file  # noqa: PLC0415
    from tests.releases.upgrade import promises  # noqa: PLC0415
    from tests.support.every_game import lay_every_table  # noqa: PLC0415

    call_command("migrate", verbosity=0)
    for table in lay_every_table():
        export = lzma.compress(export_file(table.game))
        (folder / f"game-{table.game.pk}.json.xz").write_bytes(export)
    (folder / "promises.json").write_text(json.dumps(promises(), indent=1) + "\n")
    dump = "\n".join(sqlite3.connect(connection.settings_dict["NAME"]).iterdump())
    (folder / "database.sql.xz").write_bytes(lzma.compress(dump.encode()))


if __name__ == "__main__":
    main()
