"""The public Friendly Fire calculator. Its address holds the whole situation."""

from collections.abc import Iterator
from secrets import randbelow
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_safe

from combat.reports.board import Piece, Pieces, Position
from combat.rules.calculator import assess
from realm.links import absolute

from .calculator_form import MOST_ON_A_SIDE, PLACES, ShotForm

_FACES = range(1, 21)
_RESULTS = {
    "friend": "Hits a friend",
    "miss": "Misses",
    "hit": "Hits the enemy",
    "clear": "Clears the friends",
}


@require_safe
def calculator(request: HttpRequest) -> HttpResponse:
    form = ShotForm(_tapped(request.GET))
    if not form.is_valid():
        return render(request, "reference/calculator.html", _fight(form), status=400)
    if request.GET.keys() & {"add", "remove", "do"}:
        return redirect(_address(form.situation() | _dice(form, request.GET.get("do"))))
    link = absolute(_address(form.situation()), request)
    context = _fight(form) | _answer(form) | {"link": link}
    return render(request, "reference/calculator.html", context)


def _tapped(query: QueryDict) -> QueryDict:
    """The query once its `add` or `remove` button, such as add=left:small, has had its effect."""
    changed = query.copy()
    for button in ("add", "remove"):
        place, _, size = query.get(button, "").partition(":")
        if place not in PLACES:
            continue
        friends = changed.getlist(place)
        if button == "add":
            friends.append(size)
        elif size in friends:
            friends.remove(size)
        changed.setlist(place, friends)
        del changed[button]
        if not any(map(changed.getlist, PLACES)):
            changed.pop("called", None)
    return changed


def _dice(form: ShotForm, asked: str | None) -> dict[str, int]:
    if asked != "roll":
        return {}
    friends = len(form.friends())
    return {"roll": 1 + randbelow(20)} | ({"stray": 1 + randbelow(friends)} if friends > 1 else {})


def _address(query: dict[str, Any]) -> str:
    return f"{reverse('calculator')}?{urlencode(query, doseq=True)}".rstrip("?")


def _fight(form: ShotForm) -> dict[str, object]:
    friends = form.friends()
    stands = {
        place: [(size, _piece("Friend", "character", size)) for at, size in friends if at == place]
        for place in PLACES
    }
    return {
        "form": form,
        "stands": stands,
        "most": MOST_ON_A_SIDE,
        "shooter": _piece("You", "character"),
        "target": _piece("Enemy", "monster", form.cleaned_data.get("target")),
    }


def _piece(name: str, kind: str, size: str | None = None) -> Piece:
    figure = {"name": name, "kind": kind, "size": size}
    return Pieces(Position({"figures": [figure]})).counter(name)


def _answer(form: ShotForm) -> dict[str, object]:
    given, friends = form.cleaned_data, form.friends()
    shot = assess(friends, given["target"], given["to_hit"], given["bonus"] or 0, given["called"])
    faces = {face: shot.outcome(face) for face in _FACES}
    return {
        "shot": shot,
        "friends": friends,
        "faces": faces,
        "odds": list(_odds(faces)),
        "roll": given["roll"],
        "rolled": given["roll"] and faces[given["roll"]],
        "victim": form.victim(),
    }


def _odds(faces: dict[int, str]) -> Iterator[tuple[str, str, int, str]]:
    for result, words in _RESULTS.items():
        if run := [face for face in faces if faces[face] == result]:
            span = f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0])
            yield result, words, 100 * len(run) // len(faces), span


urlpatterns = [path("friendly-fire/", calculator, name="calculator")]
