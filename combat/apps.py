"""Keeps cached pages true when someone changes their name."""

from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        post_save.connect(_restamp, sender=settings.AUTH_USER_MODEL)


def _restamp(*, instance: Any, created: bool, update_fields: Any, **_: Any) -> None:
    # Imported here, since models can't load before the apps have.
    from combat.actions.members import renamed  # noqa: PLC0415

    if not created and (update_fields is None or "name" in update_fields):
        renamed(instance)
