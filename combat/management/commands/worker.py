"""The background worker: deadlines, reminders and the outbox."""

import logging
import math
import signal
from argparse import ArgumentParser
from collections.abc import Callable
from time import monotonic, sleep
from typing import Any

from django.core.management.base import BaseCommand
from django.db import Error, close_old_connections

from combat.actions import deadlines
from realm.accounts.models import KeptAnswer
from realm.outbox import queue
from realm.outbox.delivery import deliver_due

_log = logging.getLogger(__name__)

_REST_SECONDS = 1
#: No job runs for longer at a time, so that a backlog is never mistaken for an outage.
_TURN_SECONDS = 20
_PRUNING_SECONDS = 3600


class Command(BaseCommand):
    help = "Keep deadlines and send notices. Any number of workers can run at once."

    _stopping = False
    _next_pruning = 0.0

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--once", action="store_true", help="do what is due now, then exit")

    def handle(self, *args: str, **options: Any) -> None:
        if options["once"]:
            self._work(math.inf)
            return
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self._stop)
        _log.info("The worker is running.")
        while not self._stopping:
            self._work_through_faults()
            sleep(_REST_SECONDS)

    def _stop(self, *_: object) -> None:
        self._stopping = True

    def _work_through_faults(self) -> None:
        try:
            self._work(_TURN_SECONDS)
        except Error as fault:
            _log.warning("The database failed (%s); trying again.", type(fault).__name__)
        finally:
            close_old_connections()

    def _work(self, seconds: float) -> None:
        deadlines.give_time_back()
        deadlines.act_on_due(self._turn(seconds))
        deliver_due(self._turn(seconds))
        if monotonic() >= self._next_pruning:
            queue.prune()
            KeptAnswer.prune()
            self._next_pruning = monotonic() + _PRUNING_SECONDS

    def _turn(self, seconds: float) -> Callable[[], bool]:
        ends = monotonic() + seconds
        return lambda: not self._stopping and monotonic() < ends
