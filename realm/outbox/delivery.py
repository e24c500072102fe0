"""Sending what is due, and deciding what follows a failure."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from realm.outbox import queue
from realm.outbox.discord import send_post
from realm.outbox.failure import DeliveryError, GoneError, RefusedError
from realm.outbox.mail import send_email
from realm.outbox.models import Message, Webhook

_log = logging.getLogger(__name__)

_MOST_ATTEMPTS = 14
_FIRST_DELAY = timedelta(seconds=30)
_LONGEST_DELAY = timedelta(hours=6)


def deliver_due(keep_going: Callable[[], bool] = lambda: True) -> int:
    """Try each message that is due, and return how many were tried."""
    tried = 0
    while keep_going() and (message := queue.lease()):
        _deliver(message)
        tried += 1
    return tried


def _deliver(message: Message) -> None:
    try:
        _send(message)
    except DeliveryError as failure:
        _failed(message, failure)
    except Exception as fault:  # noqa: BLE001 - Its text is not logged: it might hold a URL.
        _failed(message, DeliveryError(f"Sending failed ({type(fault).__name__})."))
    else:
        queue.finish(message, Message.State.SENT)
        _note(message, delivered_at=timezone.now(), failed_at=None, failure="")


def _send(message: Message) -> None:
    if message.attempts > _MOST_ATTEMPTS:
        raise RefusedError("Sending was interrupted too often.")
    if message.webhook:
        send_post(message.webhook.url, message.content)
    else:
        send_email(message)


@transaction.atomic
def _failed(message: Message, failure: DeliveryError) -> None:
    _log.warning("Message %s, attempt %s: %s", message.pk, message.attempts, failure)
    gone = isinstance(failure, GoneError)
    _note(message, failed_at=timezone.now(), failure=str(failure), switched_off=gone)
    if isinstance(failure, RefusedError) or message.attempts >= _MOST_ATTEMPTS:
        queue.finish(message, Message.State.FAILED)
    else:
        queue.postpone(message, _delay(message.attempts, failure.retry_after))
    if gone and message.webhook:
        message.webhook.messages.filter(state=Message.State.WAITING).delete()


def _delay(attempts: int, retry_after: float | None) -> timedelta:
    if retry_after is not None:
        return timedelta(seconds=min(retry_after, timedelta(days=1).total_seconds()))
    return min(_FIRST_DELAY * (1 << attempts - 1), _LONGEST_DELAY)


def _note(message: Message, **outcome: object) -> None:
    if message.webhook:
        Webhook.objects.filter(pk=message.webhook.pk).update(**outcome)
