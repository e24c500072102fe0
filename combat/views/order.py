"""Writing a seat's order: by its player, or by a moderator for them."""

from dataclasses import asdict

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.http import require_http_methods, require_POST

from combat.actions import orders
from combat.actions.orders import Draft
from combat.actions.refusals import Refusal
from combat.forms.causes import causes
from combat.forms.drafts import draft_from
from combat.queries import access
from combat.queries.odds import outlook
from combat.record.scheme import Step
from combat.record.steps import part_of
from combat.views._desk import in_words
from combat.views._round_page import RoundPage
from realm.accounts.people import signed_in
from realm.games.models import Seat


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def order(request: HttpRequest, round_id: int, seat_id: int) -> HttpResponse:
    member, round, seat = access.seat_at_round(signed_in(request), round_id, seat_id)
    page = RoundPage(request, member, round, seat)
    if request.method != "POST":
        return page.render()
    draft = draft_from(request.POST, round, seat)
    if request.POST.get("do") == "preview":
        _weigh(page, seat, draft)
        return page.render()
    try:
        return _act(page, seat, draft, request.POST.get("do", "seal"))
    except Refusal as refusal:
        return _refused(page, seat, draft, refusal)


@login_required
@require_POST
def preview(request: HttpRequest, round_id: int, seat_id: int) -> HttpResponse:
    """The order read back, with its odds. A POST, so that no log of addresses holds a draft."""
    member, round, seat = access.seat_at_round(signed_in(request), round_id, seat_id)
    page = RoundPage(request, member, round, seat)
    _weigh(page, seat, draft_from(request.POST, round, seat))
    return page.render("rounds/preview.html")


def _act(page: RoundPage, seat: Seat, draft: Draft, verb: str) -> HttpResponse:
    member, round = page.member, page.round
    if verb == "withdraw":
        orders.withdraw(member, round, seat, draft.step)
    elif verb == "save":
        orders.save(member, round, seat, draft)
        messages.success(page.request, "Saved, but not sealed. It counts if time runs out first.")
    else:
        seal = orders.seal if seat.holder == member else orders.enter_for
        seal(member, round, seat, draft)
        return redirect(round)
    return redirect("round_order", round.pk, seat.pk)


def _refused(page: RoundPage, seat: Seat, draft: Draft, refusal: Refusal) -> HttpResponse:
    page.round.refresh_from_db()
    errors = causes(refusal)
    if (desk := page.desk) and desk.place.step == draft.step:
        desk.typed, desk.objections = asdict(draft), errors
        if desk.has_form:
            return page.render(status=refusal.status, errors=errors)
    typed = in_words(page.round.scene, seat.name, asdict(draft))
    kept = {"errors": errors, "typed": typed, "note": draft.note}
    return page.render("rounds/too_late.html", refusal.status, **kept)


def _weigh(page: RoundPage, seat: Seat, draft: Draft) -> None:
    """Put the draft on the desk with its odds, or with what is wrong with it."""
    if (desk := page.desk) is None:
        return
    try:
        checked = orders.check(page.round, seat, draft)
    except Refusal as refusal:
        desk.typed, desk.objections = asdict(draft), causes(refusal)
        return
    desk.typed = {**checked, "orders": part_of(Step(draft.step), checked["orders"])}
    if draft.step != Step.PLAYS and not draft.wait:
        desk.outlook = outlook(page.member, page.round, seat, checked)


urlpatterns = [
    path("rounds/<int:round_id>/seats/<int:seat_id>/", order, name="round_order"),
    path("rounds/<int:round_id>/seats/<int:seat_id>/preview/", preview, name="round_preview"),
]
