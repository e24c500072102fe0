"""The database itself refuses to change the log."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.core.management.sql import emit_post_migrate_signal, emit_pre_migrate_signal
from django.db import DatabaseError, connection, models, transaction
from django.db.migrations import Migration

from combat.actions import games
from realm.games.models import Game
from realm.log.models import Entry
from tests.support.records import fought

pytestmark = pytest.mark.postgres

_COLUMNS = 'game_id, chain, position, kind, at, "by", seat, hash'
_MOVED = _COLUMNS.replace("position", "position + 1000")
_COPY = f"INTO log_entry ({_COLUMNS}, text) SELECT {_COLUMNS}, 'forged' FROM log_entry"
_EVERYWHERE = [
    "UPDATE log_entry SET text = 'forged'",
    "UPDATE log_entry SET position = position + 1000",
    "DELETE FROM log_entry WHERE kind = 'order_withdrawn'",
    "DELETE FROM log_entry",
    f"INSERT {_COPY} WHERE true ON CONFLICT (game_id, chain, position) DO UPDATE SET text = 'x'",
]
_ONLY_ON = {
    "sqlite": [
        f"REPLACE {_COPY}",
        f"REPLACE INTO log_entry (id, {_COLUMNS}, text) SELECT id, {_MOVED}, '' FROM log_entry",
    ],
    "postgresql": ["TRUNCATE log_entry CASCADE", "TRUNCATE games_game CASCADE"],
}


def assert_guarded():
    before = list(Entry.objects.order_by("pk").values())
    for statement in _EVERYWHERE + _ONLY_ON[connection.vendor]:
        refused = pytest.raises(DatabaseError, match="The log only grows")
        with refused, transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(statement)
    assert list(Entry.objects.order_by("pk").values()) == before


def test_no_statement_changes_or_removes_an_entry(transactional_db):
    fought()
    assert_guarded()


def test_the_guard_is_still_on_after_migrating_with_nothing_to_do(transactional_db):
    fought()
    call_command("migrate", stdout=StringIO())
    assert_guarded()


@pytest.mark.parametrize(("model", "name"), [(Entry, "kind"), (Game, "flavour")])
def test_the_guard_survives_a_migration_that_rebuilds_a_table(transactional_db, model, name):
    fought()
    field, wider = model._meta.get_field(name), models.CharField(max_length=99, null=True)
    wider.set_attributes_from_name(name)
    wider.model = model
    for old, new in ((field, wider), (wider, field)):
        emit_pre_migrate_signal(0, False, "default", plan=[(Migration("later", "log"), False)])
        with connection.schema_editor() as editor:
            editor.alter_field(model, old, new)
        emit_post_migrate_signal(0, False, "default")
    assert_guarded()


def test_deleting_a_game_takes_its_log_and_no_other(transactional_db):
    doomed, kept = fought(), fought()
    count = kept.game.entries.count()
    games.delete(doomed.moderator)
    assert Entry.objects.count() == kept.game.entries.count() == count
    assert_guarded()
