"""Correcting a resolved round's order or rulings, with the same dice."""

from collections.abc import Mapping

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_http_methods

from combat.actions import corrections
from combat.actions.refusals import Refusal
from combat.forms.causes import causes
from combat.forms.orders import CONDITIONS, orders_from, party_form
from combat.forms.refereeing import ruling_form, rulings_from
from combat.models import Round
from combat.queries import access
from combat.record import scheme
from combat.record.scheme import Json, Step
from combat.record.steps import part_of
from combat.rules import read_round
from realm.accounts.people import signed_in
from realm.games.models import Member


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def correct_order(request: HttpRequest, round_id: int, seat_id: int) -> HttpResponse:
    member, round, seat = access.seat_at_round(
        signed_in(request), round_id, seat_id, moderator=True
    )
    given, file = _played(round)["orders"], read_round(round.scene)
    if seat.name not in round.characters:
        raise Http404
    if request.method == "POST":
        typed = orders_from(request.POST, file, seat.name, Step.ORDERS)
        names = (figure["name"] for figure in scheme.party(round.scene, seat.name))
        # Secret plays aren't on this form, so they stay as they were made.
        plays = part_of(Step.PLAYS, given)
        given = {name: plays.get(name, {}) | typed.get(name, {}) for name in names}
    party = party_form(file, seat.name, Step.ORDERS, given)
    context = {"subject": f"the order of {seat}", "party": party, "conditions": CONDITIONS}
    orders = {name: order or None for name, order in given.items()}
    return _correct(request, member, round, context, orders=orders)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def correct_rulings(request: HttpRequest, round_id: int) -> HttpResponse:
    member, round = access.round(signed_in(request), round_id, moderator=True)
    given, events = _played(round).get("rulings", {}), round.result["events"]
    ruled_on = {event["figure"] for event in events if event["kind"] == "ruling"}
    actors = [name for name in round.characters if name in ruled_on or name in given]
    if request.method == "POST":
        given = rulings_from(request.POST, round.scene)
    context = {"subject": "the rulings", "rulings": ruling_form(round.scene, events, actors, given)}
    return _correct(request, member, round, context, rulings=given)


def _correct(
    request: HttpRequest,
    member: Member,
    round: Round,
    context: Mapping[str, object],
    orders: Json | None = None,
    rulings: Json | None = None,
) -> HttpResponse:
    reason = request.POST.get("reason", "")
    context = {**context, "round": round, "reason": reason}
    if request.method != "POST":
        return render(request, "rounds/correct.html", context)
    try:
        return redirect(corrections.correct(member, round, reason, orders=orders, rulings=rulings))
    except Refusal as refusal:
        context["errors"] = causes(refusal)
        return render(request, "rounds/correct.html", context, status=refusal.status)


def _played(round: Round) -> Json:
    if round.outcome is None:
        raise Http404
    return dict(round.outcome.facts["input"])


urlpatterns = [
    path(
        "rounds/<int:round_id>/correct/seats/<int:seat_id>/",
        correct_order,
        name="round_correct_order",
    ),
    path("rounds/<int:round_id>/correct/rulings/", correct_rulings, name="round_correct_rulings"),
]
