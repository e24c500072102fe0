"""Links that leave the site: in invitations, notices and forum posts."""

from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

DEFAULT_PORT = 8000


def absolute(path: str, request: HttpRequest | None = None) -> str:
    """`path` on REALM_BASE_URL, else on the request's host, else where `start` last served."""
    if settings.REALM_BASE_URL:
        return f"{settings.REALM_BASE_URL}{path}"
    if request is not None:
        return request.build_absolute_uri(path)
    return f"{_served_address()}{path}"


def is_loopback(url: str) -> bool:
    """Whether the link can be opened on the server's own machine only."""
    host = (urlsplit(url).hostname or "").rstrip(".")
    try:
        address = ip_address(host.removeprefix("::ffff:"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def remember_served_address(url: str) -> None:
    """Lets the worker and other commands, which have no request, link to this server."""
    _address_file().write_text(url, "utf-8")


def _served_address() -> str:
    try:
        url = _address_file().read_text("utf-8").strip()
    except FileNotFoundError:
        url = ""
    return url or f"http://127.0.0.1:{DEFAULT_PORT}"


def _address_file() -> Path:
    return Path(settings.REALM_DATA_DIR, "address")
