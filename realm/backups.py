"""A whole site in one zip file, which either kind of database can write and read back."""

import json
import os
import tempfile
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils.duration import duration_iso_string

from realm import database

_FORMAT = "realm-backup-1"
_REMADE_BY_DJANGO = ("auth", "contenttypes")
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, ValidationError)

_Migration = tuple[str, str]
_Table = type[Model]


def back_up(path: Path) -> None:
    """Writes the site as it stood at one instant, without holding up its players."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with database.exclusively(), _snapshot(), ZipFile(file, "w", ZIP_DEFLATED) as archive:
                _write(archive)
            os.fsync(file.fileno())
        draft.replace(path)


@contextmanager
def _snapshot() -> Iterator[None]:
    # atomic() would take SQLite's write lock for as long as the backup lasts.
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write(archive: ZipFile) -> None:
    migrations = _applied()
    if not migrations:
        name = connection.settings_dict["NAME"]
        raise CommandError(f"There is no site in {name}. Check REALM_DATA_DIR and DATABASE_URL.")
    archive.writestr("manifest.json", json.dumps({"format": _FORMAT, "migrations": migrations}))
    archive.writestr("secret-key", settings.SECRET_KEY)
    for table in _tables(migrations):
        columns = [field.attname for field in table._meta.concrete_fields]
        rows = table._base_manager.order_by("pk").values(*columns).iterator(200)
        with archive.open(_member(table), "w", force_zip64=True) as lines:
            for row in rows:
                lines.write(f"{json.dumps(row, default=_as_text)}\n".encode())


def _as_text(value: object) -> str:
    """In the forms that fields read back. Django's own encoder would drop microseconds."""
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return duration_iso_string(value) if isinstance(value, timedelta) else str(value)


def restore(path: Path) -> str:
    """Fills an empty database, all or nothing, and gives the backup's secret key."""
    try:
        with ZipFile(path) as archive, database.exclusively():
            key = archive.read("secret-key").decode()
            _read(archive)
    except (*_DAMAGE, NotImplementedError, RuntimeError) as error:
        raise CommandError(f"{path} is damaged, or is not a backup: {error}") from error
    database.upgrade()
    return key


def _read(archive: ZipFile) -> None:
    manifest = json.loads(archive.read("manifest.json"))
    if manifest["format"] != _FORMAT:
        raise CommandError("This backup is in a later release's format. Upgrade first.")
    migrations = [(app, name) for app, name in manifest["migrations"]]
    tables = _tables(migrations)
    _refuse_to_overwrite(migrations)
    for app, name in _latest(migrations):
        call_command("migrate", app, name, interactive=False, verbosity=0)
    with transaction.atomic(), connection.cursor() as cursor:
        for table in tables:
            with archive.open(_member(table)) as lines:
                _insert(table, map(json.loads, lines))
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


def _refuse_to_overwrite(migrations: list[_Migration]) -> None:
    applied = _applied()
    if set(applied) - set(migrations) or any(t._base_manager.exists() for t in _tables(applied)):
        raise CommandError(
            f"The database {connection.settings_dict['NAME']} is in use, and was left as it is. "
            "Restore into a new REALM_DATA_DIR or an empty PostgreSQL database."
        )


def _insert(table: _Table, rows: Iterable[dict[str, Any]]) -> None:
    """In SQL, since saving a model would stamp some fields afresh."""
    fields, quote = table._meta.concrete_fields, connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    statement = f"INSERT INTO {quote(table._meta.db_table)} ({columns}) VALUES ({blanks})"  # noqa: S608
    values = (
        [
            field.get_db_prep_save(field.to_python(row[field.attname]), connection)
            for field in fields
        ]
        for row in rows
    )
    with connection.cursor() as cursor:
        while batch := list(islice(values, 200)):
            cursor.executemany(statement, batch)


def _applied() -> list[_Migration]:
    return sorted(MigrationLoader(connection).applied_migrations)


def _latest(migrations: list[_Migration]) -> list[_Migration]:
    """Each app's last. Naming an earlier one as a target would mean going back to it."""
    return list(dict(sorted(migrations)).items())


def _tables(migrations: list[_Migration]) -> list[_Table]:
    """The tables as they were after those migrations, so that older backups stay readable."""
    loader = MigrationLoader(None)
    if unknown := sorted(set(migrations) - set(loader.graph.nodes)):
        raise CommandError(f"This data is from a later release ({'.'.join(unknown[0])}). Upgrade.")
    models = loader.project_state(migrations).apps.get_models(include_auto_created=True)
    return [m for m in models if m._meta.app_label not in _REMADE_BY_DJANGO and not m._meta.proxy]


def _member(table: _Table) -> str:
    return f"tables/{table._meta.db_table}.jsonl"
