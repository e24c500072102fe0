"""The page behind an invitation link. Opening it changes nothing: only its button does."""

from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from combat.actions import seats
from combat.queries.home import fronts
from combat.views._forms import posted, shows_a_form, submit
from realm.accounts.models import User
from realm.games.models import NAME_LENGTH, Invitation

_KEEP_YOUR_LINK = (
    "You have no password, so keep your private link: it is under Account, "
    "and it brings you back here on any device."
)


class _GuestForm(forms.Form):
    name = forms.CharField(
        label="Your name",
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "nickname"}),
        help_text="As your group knows you. No email or password is needed.",
    )


@shows_a_form
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    found = Invitation.objects.select_related("game", "seat", "used_by").filter(token=token).first()
    if found is None or found.used_by:
        return _spent(request, found, user)

    def claim(form: forms.Form) -> HttpResponse:
        member = seats.claim(found, user, form.cleaned_data.get("name", ""))
        part = f"You play {found.seat} in" if found.seat else "You now moderate"
        messages.success(request, f"{part} {found.game}.")
        if user is None:
            login(request, member.user)
            messages.info(request, _KEEP_YOUR_LINK)
        return _onward(found)

    form = (forms.Form if user else _GuestForm)(posted(request))
    moderators = found.game.members.filter(is_moderator=True).select_related("user")
    context = {
        "game": found.game,
        "seat": found.seat,
        "moderators": moderators,
        "is_moderator": user is not None and any(each.user == user for each in moderators),
    }
    return submit(request, form, claim, "games/invitation.html", context)


def _spent(request: HttpRequest, found: Invitation | None, user: User | None) -> HttpResponse:
    claimant = found.used_by if found else None
    if found and claimant and user and claimant.is_active and claimant.user_id == user.pk:
        return _onward(found)
    status = 410 if found else 404
    return render(request, "games/invitation_spent.html", {"used": bool(found)}, status=status)


def _onward(found: Invitation) -> HttpResponse:
    """To the seat's open round if it has one, or else to the game."""
    rounds = (front.round for front in fronts([found.game_id])[found.game_id])
    name = found.seat.name if found.seat else None
    return redirect(next((r for r in rounds if r.is_open and name in r.characters), found.game))


urlpatterns = [path("join/<slug:token>/", invitation, name="invitation")]
