"""Whether a combat has changed, in one query. It is plain SQL: the ORM would cost more than it."""

from django.db import connection

_OF_COMBAT = "SELECT stamp FROM combat_combat c WHERE c.key = %s"
_OF_SHARE = (
    "SELECT stamp FROM combat_combat c JOIN combat_share s ON s.combat_id = c.id WHERE s.token = %s"
)


def of_combat(key: str) -> str | None:
    return _stamp(_OF_COMBAT, key)


def of_share(token: str) -> str | None:
    """The stamp of the combat behind a link, or None if the link is unknown or revoked."""
    return _stamp(_OF_SHARE, token)


def _stamp(query: str, name: str) -> str | None:
    with connection.cursor() as cursor:
        cursor.execute(query, [name])
        row = cursor.fetchone()
    return row[0] if row else None
