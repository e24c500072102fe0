"""Where a webhook may go: only to public https addresses, unless the operator allows others."""

import socket
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from urllib3.exceptions import LocationParseError
from urllib3.util import parse_url

from realm.outbox.failure import DeliveryError, RefusedError

Resolver = Callable[[str, int], Sequence[str]]

_PORTS = {"https": 443, "http": 80}
_GLOBAL_UNICAST = ip_network("2000::/3")
# Older Pythons count these as global: protocol assignments, 6to4 relays, documentation.
_ALSO_SPECIAL = tuple(map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "3fff::/20")))


@dataclass(frozen=True)
class Target:
    """A webhook's URL in parts."""

    secure: bool
    host: str
    port: int
    path: str = field(repr=False)


def read_url(url: str, *, anywhere: bool = False) -> Target:
    """Take a URL apart, refusing what can be told from its text alone."""
    try:
        parts = parse_url(url)
    except LocationParseError:
        raise RefusedError("That is not a web address.") from None
    if parts.scheme not in (_PORTS if anywhere else ("https",)) or not parts.host:
        raise RefusedError("A webhook's address must start with https:// and a host's name.")
    if parts.auth is not None:
        raise RefusedError("A webhook's address can't hold a user name or password.")
    host = parts.host.strip("[]")
    if not anywhere and _plainly_private(host):
        raise _not_public()
    port = parts.port or _PORTS[parts.scheme or "https"]
    return Target(parts.scheme == "https", host, port, parts.request_uri)


def look_up(host: str, port: int) -> list[str]:
    """The addresses that the system's resolver gives for a host."""
    return [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


def checked_addresses(
    target: Target, *, anywhere: bool = False, resolver: Resolver = look_up
) -> Sequence[str]:
    """The addresses to connect to. Looking the name up again would undo the check."""
    try:
        addresses = resolver(target.host, target.port)
    except (OSError, UnicodeError):
        addresses = []
    if not addresses:
        raise DeliveryError("The webhook's host could not be found.")
    if not anywhere and not all(_is_public(ip_address(each)) for each in addresses):
        raise _not_public()
    return addresses


def _plainly_private(host: str) -> bool:
    try:
        return not _is_public(ip_address(host))
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    # IPv6 has several ways to wrap an IPv4 address, and only 6to4 and Teredo lie in this range.
    if isinstance(address, IPv6Address) and (
        address not in _GLOBAL_UNICAST or address.sixtofour or address.teredo
    ):
        return False
    special = address.is_multicast or any(address in network for network in _ALSO_SPECIAL)
    return address.is_global and not special


def _not_public() -> RefusedError:
    return RefusedError("Webhooks go only to public addresses, and this one is private.")
