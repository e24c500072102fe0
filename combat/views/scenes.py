"""The pages of the scene editor: a new combat, an open round, the next, a correction, a party."""

from functools import partial

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse

from combat.actions import combats, corrections, rounds, seats
from combat.actions.refusals import Stale
from combat.forms.clearings import PlaceForm
from combat.forms.scene.draft import Draft
from combat.forms.scene.editor import Editor, Stage, carried_over, going_on, opening
from combat.models import Round
from combat.queries import access, muster, reports
from combat.record.scheme import Step
from combat.rules.aftermath import strike_off
from combat.rules.round_file import APPROACHES
from combat.views._editing import Page, edit
from combat.views._forms import shows_a_form
from realm.accounts.people import signed_in


class _ReasonForm(forms.Form):
    reason = forms.CharField(
        label="Why is it being corrected?",
        max_length=500,
        help_text="Everyone sees this, on shared pages too.",
    )


@login_required
@shows_a_form
def combat_new(request: HttpRequest, game_id: int) -> HttpResponse:
    member = access.game(signed_in(request), game_id, moderator=True)
    game = member.game

    def begin(editor: Editor, form: forms.Form) -> str:
        assert isinstance(form, PlaceForm)
        scene, allowed = dict(editor.draft.scene), editor.draft.approaches
        clearing = form.clearing(member, allowed)
        if len(allowed) == len(APPROACHES):
            del scene["approaches"]
        return combats.begin(member, clearing, scene, form.cleaned_data["title"]).get_absolute_url()

    start, form = partial(opening, game), partial(PlaceForm, game)
    return edit(request, Page("scenes/new.html", Stage(game), start, begin, form=form))


@login_required
@shows_a_form
def round_scene(request: HttpRequest, round_id: int) -> HttpResponse:
    member, round = access.round(signed_in(request), round_id, moderator=True)
    if request.method != "POST" and not (round.is_open and round.step == Step.ORDERS):
        return _too_late(request, round, "Orders have closed, so this scene can only be corrected.")

    def save(editor: Editor, _: forms.Form) -> str:
        draft = editor.draft
        rounds.edit_scene(member, round, draft.scene, draft.revision, draft.dead, draft.fled)
        messages.success(request, "The scene is saved.")
        return round.get_absolute_url()

    start = partial(going_on, round.game, round.scene, round.revision)
    context = {"round": round, "sealed": round.orders.sealed().count()}
    return edit(request, Page("scenes/open.html", _stage(round), start, save, context))


@login_required
@shows_a_form
def round_next(request: HttpRequest, round_id: int) -> HttpResponse:
    member, round = access.round(signed_in(request), round_id, moderator=True)
    combat = round.combat
    if request.method != "POST" and (combat.ended_at or round != combat.rounds.standing().last()):
        messages.info(request, f"The combat has moved on from round {round.number}.")
        return redirect(combat)

    def start() -> Draft:
        if round.is_open:
            return Draft(round.scene, round.revision)
        return going_on(round.game, carried_over(round))

    def go_on(editor: Editor, _: forms.Form) -> str:
        draft = editor.draft
        if editor.verb == "end":
            if draft.revision is not None and not round.is_open:
                raise Stale(
                    f"Round {round.number} has been resolved meanwhile: see its result first."
                )
            combats.end(member, round, draft.scene, draft.dead, draft.fled)
            return combat.get_absolute_url()
        opened = combats.open_next(member, round, draft.scene, draft.dead, draft.fled)
        return opened.get_absolute_url()

    context = {"round": round, "report": reports.report(round) if round.outcome else None}
    return edit(request, Page("scenes/next.html", _stage(round), start, go_on, context))


@login_required
@shows_a_form
def round_correct_scene(request: HttpRequest, round_id: int) -> HttpResponse:
    member, round = access.round(signed_in(request), round_id, moderator=True)
    latest = round.combat.rounds.filter(state=Round.State.RESOLVED).last()
    if request.method != "POST" and round != latest:
        return _too_late(request, round, "Only the latest resolved round can be corrected.")

    def correct(editor: Editor, form: forms.Form) -> str:
        draft = editor.draft
        scene = strike_off(strike_off(draft.scene, draft.dead), draft.fled, fled=True)
        reason = form.cleaned_data["reason"]
        return corrections.correct(member, round, reason, scene, dead=draft.dead).get_absolute_url()

    start = partial(going_on, round.game, round.scene)
    page = Page("scenes/correct.html", _stage(round), start, correct, {"round": round}, _ReasonForm)
    return edit(request, page)


@login_required
@shows_a_form
def seat_edit(request: HttpRequest, seat_id: int) -> HttpResponse:
    member, seat = access.seat(signed_in(request), seat_id, moderator=True)
    game, back = member.game, reverse("seat", args=[seat_id])
    if request.method != "POST" and (combat := muster.fighting(game).get(seat.name)):
        messages.info(request, f"{seat} is fighting in {combat}: change that combat’s scene.")
        return redirect(back)

    def start() -> Draft:
        party = {"rules": game.rules, "figures": [seat.figure, *seat.hirelings]}
        return Draft(party, panel=f"edit:{seat.name}")

    def save(editor: Editor, _: forms.Form) -> str:
        figure = editor.draft.find(seat.name) or seat.figure
        seats.edit(member, seat, figure, [f for f in editor.draft.figures if f is not figure])
        messages.success(request, f"{seat} is saved.")
        return back

    stage = Stage(game, in_combat=False)
    return edit(request, Page("scenes/party.html", stage, start, save, {"seat": seat}))


def _stage(round: Round) -> Stage:
    return Stage(round.game, round.combat)


def _too_late(request: HttpRequest, round: Round, why: str) -> HttpResponse:
    messages.info(request, why)
    return redirect(round)


urlpatterns = [
    path("games/<int:game_id>/combats/new/", combat_new, name="combat_new"),
    path("rounds/<int:round_id>/scene/", round_scene, name="round_scene"),
    path("rounds/<int:round_id>/next/", round_next, name="round_next"),
    path("rounds/<int:round_id>/correct/scene/", round_correct_scene, name="round_correct_scene"),
    path("seats/<int:seat_id>/edit/", seat_edit, name="seat_edit"),
]
