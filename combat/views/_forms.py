"""Carrying out a form, and showing it again when it is refused."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from combat.actions.refusals import Refusal
from combat.forms.scene.faults import without_path

_F = TypeVar("_F", bound=forms.Form)

shows_a_form = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to. Unlike `request.POST or None`, an empty POST counts."""
    return request.POST if request.method == "POST" else None


def submit(
    request: HttpRequest,
    form: _F,
    act: Callable[[_F], HttpResponse],
    template: str,
    context: Mapping[str, object],
) -> HttpResponse:
    """The action's reply if the form is in order, or else the page with what was typed."""
    status = 400 if form.is_bound else 200
    if form.is_valid():
        try:
            return act(form)
        except Refusal as refusal:
            status = refusal.status
            form.add_error(None, forms.ValidationError(list(map(without_path, refusal.reasons))))
    return render(request, template, {"form": form, **context}, status=status)
