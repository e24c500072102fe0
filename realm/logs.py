"""Log lines with every token taken out, since a link here is as good as a password."""

import logging
import re
from collections.abc import Iterator
from urllib.parse import unquote

from django.http import HttpRequest

_HIDDEN = "[hidden]"
_SHORTEST_TOKEN = 16
_RUN = re.compile(rf"[\w-]{{{_SHORTEST_TOKEN},}}", re.ASCII)
# Names from code and addresses: snake_case, kebab-case, CONSTANTS and CamelCase.
_NAME = re.compile(r"(\d{4}_)?[a-z_-]+|[A-Z_]+|[A-Z]{0,4}([A-Z][a-z]{2,}|Is|No|To|Of)+")
_CARRIERS = ("PATH_INFO", "QUERY_STRING", "HTTP_AUTHORIZATION", "HTTP_REFERER", "HTTP_COOKIE")


class DiscreetFormatter(logging.Formatter):
    """Hides what the request carried and whatever else looks random, in tracebacks too."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for token in _carried(getattr(record, "request", None)):
            line = line.replace(token, _HIDDEN)
        return _RUN.sub(lambda run: run[0] if _NAME.fullmatch(run[0]) else _HIDDEN, line)


def _carried(request: object) -> Iterator[str]:
    if isinstance(request, HttpRequest):
        for header in _CARRIERS:
            yield from _RUN.findall(unquote(request.META.get(header, "")))
