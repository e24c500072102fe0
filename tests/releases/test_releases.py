"""Today's code takes over the data of every release. `make.py` adds a release's folder."""

import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/database.sql.xz"))


def test_a_release_is_kept_with_a_round_at_every_kind_of_wait():
    waits = json.loads((RELEASES[0] / "promises.json").read_text())["waits"]
    assert {wait["step"] for wait in waits} == {"orders", "target", "plays", "dice", "ruling"}


@pytest.mark.parametrize("folder", RELEASES, ids=lambda folder: folder.name)
def test_a_release_upgrades_and_its_games_go_on(site, folder):
    with closing(sqlite3.connect(site.folder / "realm.sqlite3")) as database:
        database.executescript(lzma.decompress((folder / "database.sql.xz").read_bytes()).decode())
    site.run("migrate")
    printed = site.python(f"from tests.releases.upgrade import check; check({str(folder)!r})")
    assert printed.endswith("rounds finished")
