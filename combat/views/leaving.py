"""Leaving a game, deleting one, and deleting an account."""

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from combat.actions import games, members
from combat.forms.games import DeletionForm
from combat.queries import access
from combat.views._forms import posted, shows_a_form, submit
from realm.accounts.people import signed_in
from realm.games.models import Game


@login_required
@shows_a_form
def game_leave(request: HttpRequest, game_id: int) -> HttpResponse:
    member = access.game(signed_in(request), game_id)

    def leave(_: forms.Form) -> HttpResponse:
        members.leave(member)
        messages.success(request, f"You have left {member.game}.")
        return redirect("home")

    others = member.game.members.filter(is_moderator=True).exclude(pk=member.pk)
    context = {"member": member, "game": member.game, "is_needed": not others.exists()}
    return submit(request, forms.Form(posted(request)), leave, "games/leave.html", context)


@login_required
@shows_a_form
def game_delete(request: HttpRequest, game_id: int) -> HttpResponse:
    member = access.game(signed_in(request), game_id, moderator=True)
    game = member.game

    def delete(_: DeletionForm) -> HttpResponse:
        games.delete(member)
        messages.success(request, f"{game} is deleted.")
        return redirect("home")

    form = DeletionForm(posted(request))
    return submit(request, form, delete, "games/delete.html", {"game": game})


@login_required
@shows_a_form
def delete_account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)

    def delete(_: DeletionForm) -> HttpResponse:
        members.delete_account(user)
        logout(request)
        messages.success(request, "Your account is deleted.")
        return redirect("sign_in")

    mine = Game.objects.filter(pk__in=access.memberships(user).values("game"))
    others = Q(members__is_active=True) & ~Q(members__user=user)
    counted = mine.annotate(
        others=Count("members", filter=others),
        moderators=Count("members", filter=others & Q(members__is_moderator=True)),
    )
    context = {
        "deleted": [game for game in counted if not game.others],
        "needed": [game for game in counted if game.others and not game.moderators],
        "left": [game for game in counted if game.moderators],
    }
    form = DeletionForm(posted(request))
    return submit(request, form, delete, "games/delete_account.html", context)


urlpatterns = [
    path("games/<int:game_id>/leave/", game_leave, name="game_leave"),
    path("games/<int:game_id>/delete/", game_delete, name="game_delete"),
    path("account/delete/", delete_account, name="delete_account"),
]
