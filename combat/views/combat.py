"""A combat's own address: its latest round or, once it is over, its summary."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_safe

from combat.models import Round
from combat.queries import access, records, reports
from combat.queries.summary import summary
from combat.reports.forum import FLAVOURS, summary_post
from realm.accounts.people import signed_in
from realm.links import absolute


@login_required
@require_safe
def combat_page(request: HttpRequest, combat_id: int) -> HttpResponse:
    member, combat = access.combat(signed_in(request), combat_id)
    if not combat.ended_at:
        return redirect(combat.rounds.standing().last() or combat.game)
    share = combat.shares.filter(number=None).first()
    link = absolute(share.get_absolute_url(), request) if share else ""
    rounds = combat.rounds.filter(state=Round.State.RESOLVED).with_outcomes()
    told = {round: reports.report(round) for round in rounds}
    fingerprint, flavour = records.last_entry(combat).fingerprint, combat.game.flavour
    ending = summary(combat)
    post = summary_post(
        list(told.values()),
        flavour,
        title=combat.title,
        link=link,
        fingerprint=fingerprint,
        summary=ending,
    )
    context = {"member": member, "combat": combat, "summary": ending, "rounds": told}
    sharing = {"link": link, "post": post, "flavour": FLAVOURS[flavour].label}
    return render(request, "combats/ended.html", context | sharing)


urlpatterns = [path("combats/<int:combat_id>/", combat_page, name="combat")]
