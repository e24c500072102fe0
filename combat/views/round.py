"""The round page, and how it keeps itself up to date."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseStopPolling

from combat.queries import access, stamps
from combat.views._round_page import RoundPage
from realm.accounts.people import signed_in


@login_required
@require_safe
def round_page(request: HttpRequest, round_id: int) -> HttpResponse:
    member, round = access.round(signed_in(request), round_id)
    return RoundPage(request, member, round).render()


@login_required
@require_safe
def status(request: HttpRequest, round_id: int, seat_id: int | None = None) -> HttpResponse:
    """The parts that may be replaced under a half-written order. `seen` is the page's moment."""
    member, round = access.round(signed_in(request), round_id)
    seat = round.game.seats.filter(pk=seat_id).first() if seat_id else None
    page = RoundPage(request, member, round, seat)
    return page.render("rounds/live.html", seen=request.GET.get("seen", ""))


@require_safe
def pulse(request: HttpRequest, key: str, stamp: str) -> HttpResponse:
    """Says only whether a combat has changed, so it needn't know who is asking."""
    present = stamps.of_combat(key)
    if present is None:
        return HttpResponseStopPolling()
    return HttpResponse(status=204, headers={} if present == stamp else {"HX-Trigger": "changed"})


urlpatterns = [
    path("pulse/<slug:key>/<slug:stamp>/", pulse, name="pulse"),
    path("rounds/<int:round_id>/", round_page, name="round"),
    path("rounds/<int:round_id>/status/", status, name="round_status"),
    path("rounds/<int:round_id>/seats/<int:seat_id>/status/", status, name="round_seat_status"),
]
