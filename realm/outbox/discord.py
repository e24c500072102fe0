"""Posting to a game's Discord webhook."""

import json
import math
import socket
import ssl
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse
from threading import Timer
from urllib.parse import parse_qsl, urlencode

from django.conf import settings

from realm.outbox.failure import DeliveryError, GoneError, RefusedError
from realm.outbox.guard import Target, checked_addresses, read_url
from realm.outbox.models import Webhook
from realm.outbox.queue import enqueue

_LONGEST = 2000
_MOST_PINGS = 100
_SECONDS = 10
_LONGEST_REPLY = 4096


def has_webhook(game_id: int) -> bool:
    """Whether the game has a webhook that is in use."""
    return Webhook.objects.filter(game_id=game_id, switched_off=False).exists()


def queue_post(
    game_id: int, text: str, *, key: str | None, topic: str = "", pings: Sequence[str] = ()
) -> bool:
    """Queue text for a game's webhook, if it has one. Only the ids in `pings` are pinged."""
    webhook = Webhook.objects.filter(game_id=game_id, switched_off=False).first()
    if webhook is None:
        return False
    mentions = {"parse": [], "users": list(dict.fromkeys(pings))[:_MOST_PINGS]}
    content = {"content": text[:_LONGEST], "allowed_mentions": mentions}
    return enqueue(content, key=key, topic=topic, webhook=webhook)


def send_post(url: str, content: Mapping[str, object]) -> None:
    """Post one message, or raise a DeliveryError."""
    anywhere = settings.REALM_ALLOW_PRIVATE_WEBHOOKS
    target = read_url(url, anywhere=anywhere)
    addresses = checked_addresses(target, anywhere=anywhere)
    try:
        with closing(_connect(target, addresses)) as connection:
            reply, body = _exchange(connection, target, content)
    except ssl.SSLError:
        raise DeliveryError("The webhook's server has no valid https certificate.") from None
    except (OSError, HTTPException):
        raise DeliveryError("The webhook's server did not answer.") from None
    _judge(reply, body)


def _connect(target: Target, addresses: Sequence[str]) -> socket.socket:
    plain = _first_to_answer(addresses[:3], target.port)
    if not target.secure:
        return plain
    return ssl.create_default_context().wrap_socket(plain, server_hostname=target.host)


def _first_to_answer(addresses: Sequence[str], port: int) -> socket.socket:
    for address in addresses[:-1]:
        with suppress(OSError):
            return socket.create_connection((address, port), _SECONDS)
    return socket.create_connection((addresses[-1], port), _SECONDS)


def _exchange(
    connection: socket.socket, target: Target, content: Mapping[str, object]
) -> tuple[HTTPResponse, bytes]:
    # http.client takes a ready socket, follows no redirect, uses no proxy and logs no URL.
    client = HTTPConnection(target.host, target.port)
    client.sock = connection
    client.default_port = 443 if target.secure else 80
    headers = {"Content-Type": "application/json", "User-Agent": "RealmReferee"}
    # A socket's timeout starts again with each byte, so a trickling reply could hold the worker.
    limit = Timer(_SECONDS, _hang_up, [connection])
    limit.start()
    try:
        client.request("POST", _confirmed(target.path), json.dumps(content).encode(), headers)
        with client.getresponse() as reply:
            return reply, reply.read(_LONGEST_REPLY)
    finally:
        limit.cancel()


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


def _confirmed(path: str) -> str:
    """Without `wait`, Discord reports success even for a message that it did not save."""
    path, _, query = path.partition("?")
    kept = [pair for pair in parse_qsl(query, keep_blank_values=True) if pair[0] != "wait"]
    return f"{path}?{urlencode([*kept, ('wait', 'true')])}"


def _judge(reply: HTTPResponse, body: bytes) -> None:
    status = reply.status
    if status in range(200, 300):
        return
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        raise DeliveryError("Discord asked us to slow down.", retry_after=_retry_after(reply, body))
    if status == HTTPStatus.NOT_FOUND:
        raise GoneError("Discord no longer knows this webhook (404).")
    if status in range(300, 400):
        raise RefusedError(f"The address redirects ({status}), and redirects are not followed.")
    if status == HTTPStatus.BAD_REQUEST:
        raise RefusedError(
            "Discord refused the message (400). For a forum channel, add ?thread_id=… to the URL."
        )
    if status in range(400, 500) and status != HTTPStatus.REQUEST_TIMEOUT:
        raise RefusedError(f"Discord refused the message ({status}). Check the webhook's URL.")
    raise DeliveryError(f"The webhook's server had a fault ({status}).")


def _retry_after(reply: HTTPResponse, body: bytes) -> float | None:
    asked = []
    with suppress(ValueError):
        asked.append(float(reply.headers.get("Retry-After", "")))
    with suppress(ValueError, TypeError, KeyError, OverflowError, RecursionError):
        asked.append(float(json.loads(body)["retry_after"]))
    return max((seconds for seconds in asked if 0 <= seconds < math.inf), default=None)
