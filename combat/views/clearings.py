"""A game's clearings."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.http import require_POST

from combat.actions import clearings
from combat.forms.clearings import ClearingForm, TileForm
from combat.queries import access
from combat.rules.round_file import APPROACHES
from combat.views._forms import posted, shows_a_form, submit
from combat.views._replies import reporting
from realm.accounts.people import signed_in


@login_required
@shows_a_form
def game_clearings(request: HttpRequest, game_id: int) -> HttpResponse:
    member = access.game(signed_in(request), game_id, moderator=True)

    def add(form: TileForm | ClearingForm) -> HttpResponse:
        added = (
            form.save(member)
            if isinstance(form, TileForm)
            else clearings.add(member, **form.cleaned_data)
        )
        messages.success(request, f"{added} is ready for a combat.")
        return redirect("game_clearings", game_id)

    from_map = "place" in request.POST
    tile_form = TileForm(posted(request) if from_map else None)
    hand_form = ClearingForm(None if from_map else posted(request))
    context = {"game": member.game, "tile_form": tile_form, "hand_form": hand_form}
    return submit(
        request, tile_form if from_map else hand_form, add, "games/clearings.html", context
    )


@login_required
@shows_a_form
def clearing_edit(request: HttpRequest, clearing_id: int) -> HttpResponse:
    member, clearing = access.clearing(signed_in(request), clearing_id, moderator=True)

    def edit(form: ClearingForm) -> HttpResponse:
        clearings.edit(member, clearing, **form.cleaned_data)
        messages.success(request, f"{clearing} is saved.")
        return redirect("game_clearings", member.game_id)

    approaches = clearing.approaches or list(APPROACHES)
    initial = {"name": clearing.name, "terrain": clearing.terrain, "approaches": approaches}
    context = {"game": member.game, "clearing": clearing, "name": clearing.name}
    form = ClearingForm(posted(request), initial=initial)
    return submit(request, form, edit, "games/clearing.html", context)


@login_required
@require_POST
def clearing_remove(request: HttpRequest, clearing_id: int) -> HttpResponse:
    member, clearing = access.clearing(signed_in(request), clearing_id, moderator=True)
    with reporting(request, f"{clearing} is removed."):
        clearings.remove(member, clearing)
    return redirect("game_clearings", member.game_id)


urlpatterns = [
    path("games/<int:game_id>/clearings/", game_clearings, name="game_clearings"),
    path("clearings/<int:clearing_id>/", clearing_edit, name="clearing_edit"),
    path("clearings/<int:clearing_id>/remove/", clearing_remove, name="clearing_remove"),
]
