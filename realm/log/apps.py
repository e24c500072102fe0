"""Puts the guard on the log."""

from django.apps import AppConfig


class LogConfig(AppConfig):
    name = "realm.log"

    def ready(self) -> None:
        from realm.log import guard  # noqa: PLC0415 (models can't load before the apps)

        guard.connect(self)
