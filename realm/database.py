"""Bringing the database up to this release, one process at a time."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import psycopg
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from realm.log import guard

_ADVISORY_LOCK = int.from_bytes(b"realm")
_LONGEST_WAIT = 600


def upgrade() -> None:
    """Applies the migrations that are missing. Servers that start together take turns."""
    with exclusively():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0)
        # A process killed while migrating may have left the log's guard off.
        guard.install()


@contextmanager
def exclusively() -> Iterator[None]:
    """Keeps other upgrades and restores out. The lock goes with its process, even if killed."""
    lock = _file_lock if connection.vendor == "sqlite" else _advisory_lock
    with explained(), lock():
        yield


@contextmanager
def explained() -> Iterator[None]:
    """Turns a database's failure into a message for the operator."""
    try:
        yield
    except (DatabaseError, sqlite3.Error, psycopg.Error, PermissionError) as error:
        name = connection.settings_dict["NAME"]
        raise CommandError(f"The database {name} cannot be used: {error}") from error


def disconnect() -> None:
    """Needed before a fork, or the children would read each other's answers."""
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]


@contextmanager
def _file_lock() -> Iterator[None]:
    path = Path(connection.settings_dict["NAME"])
    path.touch(mode=0o600)
    with closing(sqlite3.connect(path.with_suffix(".lock"), timeout=_LONGEST_WAIT)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def _advisory_lock() -> Iterator[None]:
    # Outside the pool, which would report a wrong password as a time-out.
    parameters: dict[str, Any] = connection.get_connection_params()
    with psycopg.connect(**parameters, autocommit=True) as lock:
        lock.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        yield
