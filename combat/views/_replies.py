"""What the pages do alike with an action's refusal."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

from combat.actions.refusals import Refusal


@contextmanager
def reporting(request: HttpRequest, done: str = "") -> Iterator[None]:
    """For a button with nothing typed to keep: say on the next page how it went."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        if done:
            messages.success(request, done)
